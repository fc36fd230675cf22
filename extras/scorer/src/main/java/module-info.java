/** The model file, and predictions from it. It needs the JDK alone. */
@SuppressWarnings("module") // The modules that its internals are exported to are compiled later.
module org.onsager.scorer {
  requires static org.jspecify;

  exports org.onsager.scorer;
  exports org.onsager.scorer.expression;
  exports org.onsager.scorer.json to
      org.onsager.app,
      org.onsager.cli,
      org.onsager.core,
      org.onsager.figures,
      org.onsager.fitting,
      org.onsager.tables;
  exports org.onsager.scorer.model to
      org.onsager.algorithms,
      org.onsager.app,
      org.onsager.core,
      org.onsager.export,
      org.onsager.figures,
      org.onsager.fitting,
      org.onsager.research,
      org.onsager.tables;
  exports org.onsager.scorer.row to
      org.onsager.algorithms,
      org.onsager.app,
      org.onsager.core,
      org.onsager.export,
      org.onsager.figures,
      org.onsager.fitting,
      org.onsager.tables;
}
