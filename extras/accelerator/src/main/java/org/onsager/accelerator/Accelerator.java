package org.onsager.accelerator;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.LinearAlgebraProvider;

/** Registers the tuned back end. */
public final class Accelerator implements LinearAlgebraProvider {
  public Accelerator() {}

  @Override
  public int priority() {
    return 100;
  }

  @Override
  public LinearAlgebra create(int threads) {
    return new AcceleratedAlgebra(Kernels.best(), OpenBlas::isAvailable, new Workers(threads));
  }
}
