/** Readers, typed columns, formulas and checks on the data. */
@SuppressWarnings("module") // The modules above it are compiled later.
module org.onsager.tables {
  requires transitive org.onsager.algorithms;
  requires com.google.common;
  requires de.siegmar.fastcsv;
  requires tools.jackson.databind;

  exports org.onsager.app.data;
  exports org.onsager.app.io to
      org.onsager.app,
      org.onsager.cli,
      org.onsager.export,
      org.onsager.figures,
      org.onsager.fitting,
      org.onsager.research;
  exports org.onsager.app.read to
      org.onsager.app,
      org.onsager.figures,
      org.onsager.fitting,
      org.onsager.research;

  uses org.onsager.app.read.InstalledFormats.Loader;
}
