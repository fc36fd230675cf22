/** Charts and reports. */
@SuppressWarnings("module") // The modules above it are compiled later.
module org.onsager.figures {
  requires transitive org.onsager.fitting;
  requires java.desktop;

  exports org.onsager.app.chart to
      org.onsager.app,
      org.onsager.research;
  exports org.onsager.app.report to
      org.onsager.app,
      org.onsager.cli,
      org.onsager.research;
}
