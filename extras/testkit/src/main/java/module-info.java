/** The laws that plugins obey. Only the package {@code org.onsager.testkit.junit} needs JUnit. */
module org.onsager.testkit {
  requires transitive org.onsager.core;
  requires static org.junit.jupiter.api;

  exports org.onsager.testkit;
  exports org.onsager.testkit.junit;
}
