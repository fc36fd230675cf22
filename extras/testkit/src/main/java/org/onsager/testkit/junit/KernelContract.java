package org.onsager.testkit.junit;

import org.onsager.core.kernel.Kernel;

/** Tests kernels against the laws of their kind. */
public abstract class KernelContract extends Contract<Kernel> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected KernelContract() {}
}
