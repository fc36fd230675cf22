/** The exact asymptotic error of convex estimators on rotationally invariant matrices. */
module org.onsager.theory {
  requires transitive org.onsager.core;

  exports org.onsager.theory;
}
