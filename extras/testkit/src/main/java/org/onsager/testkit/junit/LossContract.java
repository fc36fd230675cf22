package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Context;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests losses against {@link Laws#ofLoss}. */
public abstract class LossContract extends Contract<Loss> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected LossContract() {}

  @Override
  final List<Law> laws(Loss example, Context context) {
    return Laws.ofLoss(example, context);
  }
}
