/** The way from a request to a fitted model and its results. */
@SuppressWarnings("module") // The modules above it are compiled later.
module org.onsager.fitting {
  requires transitive org.onsager.tables;
  requires com.google.common;

  exports org.onsager.app.result;
  exports org.onsager.app.fit to
      org.onsager.app,
      org.onsager.figures;
  exports org.onsager.app.model to
      org.onsager.app,
      org.onsager.figures,
      org.onsager.research;
}
