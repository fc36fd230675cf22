/** The built-in random-matrix ensembles, priors and teachers. */
// The application is compiled later, and JTransforms has no descriptor.
@SuppressWarnings({"module", "requires-automatic"})
module org.onsager.ensembles {
  requires transitive org.onsager.core;
  requires JLargeArrays;
  requires JTransforms;
  requires org.apache.commons.numbers.gamma;
  requires org.apache.commons.rng.api;
  requires org.apache.commons.rng.sampling;

  exports org.onsager.ensembles.matrix;
  exports org.onsager.ensembles.prior;
  exports org.onsager.ensembles.space to
      org.onsager.app,
      org.onsager.research;
  exports org.onsager.ensembles.teacher;

  provides org.onsager.core.plugin.Provider with
      org.onsager.ensembles.matrix.CorrelatedEnsemble.Factory,
      org.onsager.ensembles.matrix.DctEnsemble.Factory,
      org.onsager.ensembles.matrix.EmpiricalEnsemble.Factory,
      org.onsager.ensembles.matrix.GaussianEnsemble.Factory,
      org.onsager.ensembles.matrix.GeometricEnsemble.Factory,
      org.onsager.ensembles.matrix.OrthogonalEnsemble.Factory,
      org.onsager.ensembles.matrix.RademacherEnsemble.Factory,
      org.onsager.ensembles.matrix.RandomFeaturesEnsemble.Factory,
      org.onsager.ensembles.matrix.SquaredUniformEnsemble.Factory,
      org.onsager.ensembles.prior.AtomsPrior.Factory,
      org.onsager.ensembles.prior.GaussBernoulliPrior.Factory,
      org.onsager.ensembles.prior.GaussianPrior.Factory,
      org.onsager.ensembles.prior.RademacherPrior.Factory,
      org.onsager.ensembles.teacher.BentTeacher.ModulusFactory,
      org.onsager.ensembles.teacher.BentTeacher.ReluFactory,
      org.onsager.ensembles.teacher.LaplaceTeacher.Factory,
      org.onsager.ensembles.teacher.LinearTeacher.Factory,
      org.onsager.ensembles.teacher.LogisticTeacher.Factory,
      org.onsager.ensembles.teacher.MixtureTeacher.Factory,
      org.onsager.ensembles.teacher.PoissonTeacher.Factory,
      org.onsager.ensembles.teacher.SignTeacher.Factory,
      org.onsager.ensembles.teacher.StudentTeacher.Factory;
}
