package org.onsager.testkit.junit;

import org.onsager.core.function.Loss;

/** Tests losses against the laws of their kind. */
public abstract class LossContract extends Contract<Loss> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected LossContract() {}
}
