/** Solvers, and the estimator that prepares data for them. */
module org.onsager.algorithms {
  requires transitive org.onsager.core;

  exports org.onsager.algorithms.fit;
  exports org.onsager.algorithms.solver;

  provides org.onsager.core.plugin.Provider with
      org.onsager.algorithms.solver.Amp.Factory,
      org.onsager.algorithms.solver.AugmentedLagrangian.Factory,
      org.onsager.algorithms.solver.Auto.Factory,
      org.onsager.algorithms.solver.CoordinateDescent.Factory,
      org.onsager.algorithms.solver.Fista.Factory,
      org.onsager.algorithms.solver.GradientDescent.Factory,
      org.onsager.algorithms.solver.Gvamp.Factory,
      org.onsager.algorithms.solver.Newton.Factory,
      org.onsager.algorithms.solver.Vamp.Factory;
}
