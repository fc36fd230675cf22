package org.onsager.testkit.junit;

import org.onsager.core.filter.StoppingRule;

/** Tests stopping rules against the laws of their kind. */
public abstract class StoppingRuleContract extends Contract<StoppingRule> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected StoppingRuleContract() {}
}
