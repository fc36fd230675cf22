package org.onsager.testkit.junit;

import org.onsager.core.function.JointLoss;

/** Tests joint losses against the laws of their kind. */
public abstract class JointLossContract extends Contract<JointLoss> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected JointLossContract() {}
}
