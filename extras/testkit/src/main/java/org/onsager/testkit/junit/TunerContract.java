package org.onsager.testkit.junit;

import org.onsager.core.validation.Tuner;

/** Tests tuners against the laws of their kind. */
public abstract class TunerContract extends Contract<Tuner> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected TunerContract() {}
}
