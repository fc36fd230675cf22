/** The command line. */
module org.onsager.cli {
  requires com.google.common;
  requires info.picocli;
  requires org.onsager.app;
  requires org.onsager.figures;

  opens org.onsager.app.cli to
      info.picocli;
}
