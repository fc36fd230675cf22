/** Solvers, and the estimator that prepares data for them. */
@SuppressWarnings("module") // The application is compiled later.
module org.onsager.algorithms {
  requires transitive org.onsager.core;
  requires org.apache.commons.numbers.gamma;

  exports org.onsager.algorithms.additive to
      org.onsager.app,
      org.onsager.figures,
      org.onsager.fitting;
  exports org.onsager.algorithms.calibration to
      org.onsager.fitting;
  exports org.onsager.algorithms.dependence to
      org.onsager.fitting,
      org.onsager.tables;
  exports org.onsager.algorithms.evaluation to
      org.onsager.fitting;
  exports org.onsager.algorithms.filter;
  exports org.onsager.algorithms.filtered;
  exports org.onsager.algorithms.fit;
  exports org.onsager.algorithms.inference to
      org.onsager.figures,
      org.onsager.fitting;
  exports org.onsager.algorithms.joint to
      org.onsager.fitting;
  exports org.onsager.algorithms.kernel;
  exports org.onsager.algorithms.passing to
      org.onsager.research;
  exports org.onsager.algorithms.shard;
  exports org.onsager.algorithms.solver;
  exports org.onsager.algorithms.stop;
  exports org.onsager.algorithms.risk to
      org.onsager.fitting,
      org.onsager.research;
  exports org.onsager.algorithms.tune;

  provides org.onsager.core.plugin.Provider with
      org.onsager.algorithms.expansion.DatePart.DayFactory,
      org.onsager.algorithms.expansion.DatePart.HourFactory,
      org.onsager.algorithms.expansion.DatePart.MonthFactory,
      org.onsager.algorithms.expansion.DatePart.QuarterFactory,
      org.onsager.algorithms.expansion.DatePart.WeekFactory,
      org.onsager.algorithms.expansion.DatePart.WeekdayFactory,
      org.onsager.algorithms.expansion.DatePart.YearFactory,
      org.onsager.algorithms.expansion.DatePart.YeardayFactory,
      org.onsager.algorithms.expansion.Logarithm.Factory,
      org.onsager.algorithms.expansion.NaturalSpline.Factory,
      org.onsager.algorithms.expansion.OrthogonalPolynomial.Factory,
      org.onsager.algorithms.filter.ConjugateGradient.Factory,
      org.onsager.algorithms.filter.HeavyBall.Factory,
      org.onsager.algorithms.filter.IteratedTikhonov.Factory,
      org.onsager.algorithms.filter.Landweber.Factory,
      org.onsager.algorithms.filter.Nesterov.Factory,
      org.onsager.algorithms.filter.NuMethod.Factory,
      org.onsager.algorithms.filter.StochasticGradient.Factory,
      org.onsager.algorithms.filter.Tikhonov.Factory,
      org.onsager.algorithms.filter.TruncatedSvd.Factory,
      org.onsager.algorithms.kernel.GaussianKernel.Factory,
      org.onsager.algorithms.kernel.LaplacianKernel.Factory,
      org.onsager.algorithms.kernel.LinearKernel.Factory,
      org.onsager.algorithms.kernel.MaternKernel.Factory,
      org.onsager.algorithms.kernel.PolynomialKernel.Factory,
      org.onsager.algorithms.solver.Amp.Factory,
      org.onsager.algorithms.solver.AugmentedLagrangian.Factory,
      org.onsager.algorithms.solver.Auto.Factory,
      org.onsager.algorithms.solver.CoordinateDescent.Factory,
      org.onsager.algorithms.solver.Fista.Factory,
      org.onsager.algorithms.solver.GradientDescent.Factory,
      org.onsager.algorithms.solver.Gvamp.Factory,
      org.onsager.algorithms.solver.Newton.Factory,
      org.onsager.algorithms.solver.RowSpace.Factory,
      org.onsager.algorithms.solver.Vamp.Factory,
      org.onsager.algorithms.stop.APriori.Factory,
      org.onsager.algorithms.stop.CrossValidatedStop.Factory,
      org.onsager.algorithms.stop.Discrepancy.Factory,
      org.onsager.algorithms.stop.GcvStop.Factory,
      org.onsager.algorithms.stop.Holdout.Factory,
      org.onsager.algorithms.tune.AutoTuner.Factory,
      org.onsager.algorithms.tune.Gcv.Factory,
      org.onsager.algorithms.tune.KFold.Factory,
      org.onsager.algorithms.tune.LeaveOneOut.Factory;
}
