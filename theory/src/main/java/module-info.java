/** The exact asymptotic error of convex estimators on rotationally invariant matrices. */
module org.onsager.theory {
  requires transitive org.onsager.core;

  exports org.onsager.theory;
  exports org.onsager.theory.filter;

  provides org.onsager.core.plugin.Provider with
      org.onsager.theory.AmpEvolution.Factory,
      org.onsager.theory.GvampEvolution.Factory,
      org.onsager.theory.VampEvolution.Factory;
}
