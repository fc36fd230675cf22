package org.onsager.testkit.junit;

import org.onsager.core.filter.SpectralFilter;

/** Tests spectral filters against the laws of their kind. */
public abstract class FilterContract extends Contract<SpectralFilter> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected FilterContract() {}
}
