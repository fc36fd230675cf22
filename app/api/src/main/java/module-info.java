/** The Java API, its wiring and the loading of plugins. */
@SuppressWarnings("requires-transitive-automatic") // Guice has a fixed name, but no descriptor.
module org.onsager.app {
  requires transitive com.google.guice;
  requires transitive org.onsager.fitting;
  requires transitive org.onsager.losses;
  requires transitive org.onsager.regularizers;
  requires transitive org.onsager.research;
  // Guice is an automatic module, and cannot ask for these itself.
  requires com.google.common;
  requires jakarta.inject;
  requires org.onsager.export;
  requires org.onsager.figures;
  requires org.onsager.testkit;

  exports org.onsager.app;
  exports org.onsager.app.plugin;

  opens org.onsager.app to
      com.google.guice;

  provides org.onsager.app.read.InstalledFormats.Loader with
      org.onsager.app.bridge.FormatsLoader;
}
