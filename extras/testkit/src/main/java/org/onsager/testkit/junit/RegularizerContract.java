package org.onsager.testkit.junit;

import org.onsager.core.function.Regularizer;

/** Tests penalties against the laws of their kind. */
public abstract class RegularizerContract extends Contract<Regularizer> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected RegularizerContract() {}
}
