package org.onsager.testkit.junit;

import org.onsager.core.teacher.Prior;

/** Tests priors against the laws of their kind. */
public abstract class PriorContract extends Contract<Prior> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected PriorContract() {}
}
