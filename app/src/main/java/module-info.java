/** The pipeline API, the file formats and the command line. */
@SuppressWarnings("requires-transitive-automatic") // Guice has a fixed name, but no descriptor.
module org.onsager.app {
  requires transitive com.google.guice;
  requires transitive org.onsager.algorithms;
  requires transitive org.onsager.losses;
  requires transitive org.onsager.regularizers;
  requires transitive org.onsager.theory;
  requires transitive org.onsager.ensembles;
  // Guice is an automatic module, and cannot ask for these itself.
  requires com.google.common;
  requires jakarta.inject;
  requires com.google.protobuf;
  requires de.siegmar.fastcsv;
  requires info.picocli;
  requires java.desktop;
  requires org.onsager.testkit;
  requires org.tribuo.util.onnx;
  requires tools.jackson.databind;
  requires tools.jackson.dataformat.toml;

  exports org.onsager.app;
  exports org.onsager.app.data;
  exports org.onsager.app.result;
  exports org.onsager.app.plugin;
  exports org.onsager.app.sweep;

  opens org.onsager.app to
      com.google.guice;
  opens org.onsager.app.cli to
      info.picocli;
}
