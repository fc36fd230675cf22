package org.onsager.losses;

import java.util.List;
import org.onsager.core.function.JointLoss;
import org.onsager.testkit.junit.JointLossContract;

final class JointLossLawsTest extends JointLossContract {
  @Override
  protected List<JointLoss> examples() {
    return List.of(
        new Multinomial(),
        new SeveralSquared(),
        new Cox(Cox.Ties.EFRON),
        new Cox(Cox.Ties.BRESLOW));
  }
}
