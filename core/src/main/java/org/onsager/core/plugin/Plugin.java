package org.onsager.core.plugin;

/** An immutable, thread-safe component that can be named in text and rebuilt from it. */
public interface Plugin {
  /** The specification from which a {@link Catalogue} rebuilds this instance. */
  Spec spec();

  /** A specification that names no file, so that another machine can rebuild this instance. */
  default Spec standaloneSpec() {
    return spec();
  }
}
