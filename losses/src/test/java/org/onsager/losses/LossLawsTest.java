package org.onsager.losses;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Provider;
import org.onsager.testkit.junit.LossContract;

final class LossLawsTest extends LossContract {
  @Override
  protected List<Loss> examples() {
    return List.of(
        new Squared(),
        new Huber(0.01),
        new Huber(1),
        new Huber(25),
        new Absolute(),
        new Quantile(0.01),
        new Quantile(0.5),
        new Quantile(0.9),
        new Logistic(),
        new Hinge(),
        new SquaredHinge(),
        new Poisson(),
        new Gamma(),
        new Tweedie(1.05),
        new Tweedie(1.5),
        new Tweedie(1.7),
        new NegativeBinomial(),
        new NegativeBinomial(0.05),
        new NegativeBinomial(40),
        new Probit(),
        new Binomial(),
        new EpsilonInsensitive(0),
        new EpsilonInsensitive(0.7));
  }

  @Test
  void everyRegisteredLossIsAnExample() {
    assertThat(examples().stream().map(loss -> loss.spec().name()).distinct())
        .containsExactlyInAnyOrderElementsOf(
            Catalogue.load().providers(Loss.KIND).stream().map(Provider::name).toList());
  }
}
