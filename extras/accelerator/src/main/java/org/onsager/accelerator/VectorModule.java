package org.onsager.accelerator;

/**
 * The Vector API's module. A JVM that starts with an incubating module cannot use the linked
 * classes of an AOT cache, so the launcher of the bundled runtime has it loaded here instead.
 */
final class VectorModule {
  private static final String NAME = "jdk.incubator.vector";

  static final boolean PRESENT =
      ModuleLayer.boot().findModule(NAME).isPresent()
          || (Boolean.getBoolean("onsager.vectors.load") && load());

  private VectorModule() {}

  /** As the JDK loads its own agents. The method is internal, but that runtime is ours. */
  private static boolean load() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, NAME);
      return true;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("onsager.vectors.load is only for the bundled runtime.", e);
    }
  }
}
