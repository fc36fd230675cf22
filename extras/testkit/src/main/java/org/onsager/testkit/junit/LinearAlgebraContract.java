package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Context;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests back ends against {@link Laws#ofLinearAlgebra}. */
public abstract class LinearAlgebraContract extends Contract<LinearAlgebra> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected LinearAlgebraContract() {}

  @Override
  final List<Law> laws(LinearAlgebra example, Context context) {
    return Laws.ofLinearAlgebra(example);
  }
}
