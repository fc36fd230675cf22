/** Onsager's contracts, and the numerics that several modules share. */
@SuppressWarnings("module") // The modules that its internals are exported to are compiled later.
module org.onsager.core {
  requires transitive ojalgo;
  requires transitive org.onsager.scorer;
  requires static transitive org.jspecify;

  exports org.onsager.core;
  exports org.onsager.core.expansion;
  exports org.onsager.core.filter;
  exports org.onsager.core.function;
  exports org.onsager.core.kernel;
  exports org.onsager.core.linear;
  exports org.onsager.core.plugin;
  exports org.onsager.core.solver;
  exports org.onsager.core.teacher;
  exports org.onsager.core.validation;
  exports org.onsager.core.concurrent to
      org.onsager.accelerator,
      org.onsager.algorithms,
      org.onsager.app,
      org.onsager.ensembles,
      org.onsager.research,
      org.onsager.tables,
      org.onsager.theory;
  exports org.onsager.core.expectation to
      org.onsager.algorithms,
      org.onsager.research,
      org.onsager.theory;
  exports org.onsager.core.numerics to
      org.onsager.algorithms,
      org.onsager.ensembles,
      org.onsager.figures,
      org.onsager.fitting,
      org.onsager.theory;
  exports org.onsager.core.survival to
      org.onsager.algorithms,
      org.onsager.fitting,
      org.onsager.losses;

  uses org.onsager.core.linear.LinearAlgebraProvider;
  uses org.onsager.core.plugin.Provider;
}
