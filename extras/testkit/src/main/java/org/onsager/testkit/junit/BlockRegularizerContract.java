package org.onsager.testkit.junit;

import org.onsager.core.function.BlockRegularizer;

/** Tests penalties on blocks against the laws of their kind. */
public abstract class BlockRegularizerContract extends Contract<BlockRegularizer> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected BlockRegularizerContract() {}
}
