package org.onsager.testkit.junit;

import org.onsager.core.expansion.Expansion;

/** Tests expansions against the laws of their kind. */
public abstract class ExpansionContract extends Contract<Expansion> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected ExpansionContract() {}
}
