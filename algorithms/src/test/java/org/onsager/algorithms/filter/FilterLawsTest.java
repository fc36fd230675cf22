package org.onsager.algorithms.filter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Provider;
import org.onsager.testkit.junit.FilterContract;

final class FilterLawsTest extends FilterContract {
  @Override
  protected List<SpectralFilter> examples() {
    return List.of(
        new Landweber(),
        new HeavyBall(0),
        new HeavyBall(0.9),
        new NuMethod(0.5),
        new NuMethod(1),
        new NuMethod(20),
        new Nesterov(1),
        new Nesterov(6),
        new ConjugateGradient(),
        new StochasticGradient(1),
        new StochasticGradient(0.3, 16),
        new Tikhonov(),
        new IteratedTikhonov(1),
        new IteratedTikhonov(5),
        new TruncatedSvd());
  }

  @Test
  void everyRegisteredFilterIsAnExample() {
    assertThat(examples().stream().map(filter -> filter.spec().name()).distinct())
        .containsExactlyInAnyOrderElementsOf(
            Catalogue.load().providers(SpectralFilter.KIND).stream().map(Provider::name).toList());
  }
}
