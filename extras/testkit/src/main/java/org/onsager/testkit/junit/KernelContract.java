package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Context;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests kernels against {@link Laws#ofKernel}. */
public abstract class KernelContract extends Contract<Kernel> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected KernelContract() {}

  @Override
  final List<Law> laws(Kernel example, Context context) {
    return Laws.ofKernel(example, context);
  }
}
