/** Sweeps, simulations and experiment files. */
@SuppressWarnings("module") // The modules above it are compiled later.
module org.onsager.research {
  requires transitive org.onsager.ensembles;
  requires transitive org.onsager.theory;
  requires com.google.common;
  requires org.onsager.figures;
  requires tools.jackson.databind;
  requires tools.jackson.dataformat.toml;

  exports org.onsager.app.sweep;
  exports org.onsager.app.curve to
      org.onsager.app;
  exports org.onsager.app.experiment to
      org.onsager.app;
}
