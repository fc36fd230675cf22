/** Onsager's contracts, and the numerics that several modules share. */
module org.onsager.core {
  requires transitive ojalgo;
  requires static transitive org.jspecify;

  exports org.onsager.core;
  exports org.onsager.core.filter;
  exports org.onsager.core.function;
  exports org.onsager.core.kernel;
  exports org.onsager.core.linear;
  exports org.onsager.core.plugin;
  exports org.onsager.core.quadrature;
  exports org.onsager.core.solver;
  exports org.onsager.core.teacher;
  exports org.onsager.core.validation;

  uses org.onsager.core.linear.LinearAlgebraProvider;
  uses org.onsager.core.plugin.Provider;
}
