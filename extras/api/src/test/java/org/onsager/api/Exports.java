package org.onsager.api;

import com.google.common.base.Suppliers;
import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What Onsager's modules on the class path export to everyone. */
final class Exports {
  static final String SPARK = "org.onsager.spark";
  static final boolean WITH_SPARK = Boolean.getBoolean("onsager.spark");

  private static final ClassLoader LOADER = Exports.class.getClassLoader();

  private static final Supplier<List<ClassPath.ClassInfo>> CLASSES =
      Suppliers.memoize(Exports::scan);

  private Exports() {}

  private static List<ClassPath.ClassInfo> scan() {
    try {
      return ClassPath.from(LOADER).getAllClasses().asList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The modules by name. Spark's JAR has no descriptor, and counts as exporting its package. */
  static List<ModuleDescriptor> modules() throws IOException {
    List<ModuleDescriptor> modules = new ArrayList<>();
    for (URL descriptor : Collections.list(LOADER.getResources("module-info.class"))) {
      try (InputStream bytes = descriptor.openStream()) {
        modules.add(ModuleDescriptor.read(bytes));
      }
    }
    if (WITH_SPARK) {
      modules.add(ModuleDescriptor.newModule(SPARK).exports(SPARK).build());
    }
    return modules.stream()
        .filter(module -> module.name().startsWith("org.onsager."))
        .sorted()
        .toList();
  }

  static Set<String> packages(ModuleDescriptor module) {
    return module.exports().stream()
        .filter(export -> !export.isQualified())
        .map(ModuleDescriptor.Exports::source)
        .collect(Collectors.toSet());
  }

  /** The classes in some packages, loaded but not initialised. */
  static List<Class<?>> classes(Set<String> packages) {
    return CLASSES.get().stream()
        .filter(type -> packages.contains(type.getPackageName()))
        .<Class<?>>map(ClassPath.ClassInfo::load)
        .toList();
  }
}
