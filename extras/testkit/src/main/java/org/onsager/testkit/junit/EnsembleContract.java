package org.onsager.testkit.junit;

import org.onsager.core.teacher.Ensemble;

/** Tests ensembles against the laws of their kind. */
public abstract class EnsembleContract extends Contract<Ensemble> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected EnsembleContract() {}
}
