package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests penalties against {@link Laws#ofRegularizer}. */
public abstract class RegularizerContract extends Contract<Regularizer> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected RegularizerContract() {}

  @Override
  final List<Law> laws(Regularizer example, Context context) {
    return Laws.ofRegularizer(example, context);
  }
}
