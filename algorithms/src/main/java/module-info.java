/** Solvers, and the estimator that prepares data for them. */
module org.onsager.algorithms {
  requires transitive org.onsager.core;

  exports org.onsager.algorithms.fit;
}
