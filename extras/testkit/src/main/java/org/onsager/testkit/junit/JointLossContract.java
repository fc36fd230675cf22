package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.function.JointLoss;
import org.onsager.core.plugin.Context;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests joint losses against {@link Laws#ofJointLoss}. */
public abstract class JointLossContract extends Contract<JointLoss> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected JointLossContract() {}

  @Override
  final List<Law> laws(JointLoss example, Context context) {
    return Laws.ofJointLoss(example, context);
  }
}
