package org.onsager.regularizers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Provider;
import org.onsager.testkit.junit.RegularizerContract;

final class RegularizerLawsTest extends RegularizerContract {
  @Override
  protected List<Regularizer> examples() {
    return List.of(
        new NoPenalty(),
        new Ridge(),
        new Lasso(),
        new ElasticNet(0),
        new ElasticNet(0.02),
        new ElasticNet(0.5),
        new ElasticNet(1),
        new NonNegativeLasso(),
        new GroupLasso(0.3),
        new FusedLasso(0.5),
        new Slope(0.1));
  }

  @Test
  void everyRegisteredPenaltyIsAnExample() {
    assertThat(examples().stream().map(penalty -> penalty.spec().name()).distinct())
        .containsExactlyInAnyOrderElementsOf(
            Catalogue.load().providers(Regularizer.KIND).stream().map(Provider::name).toList());
  }
}
