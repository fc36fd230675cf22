package org.onsager.algorithms.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.onsager.algorithms.Fixtures;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Provider;
import org.onsager.testkit.junit.KernelContract;

final class KernelLawsTest extends KernelContract {
  @Override
  protected List<Kernel> examples() {
    return List.of(
        new LinearKernel(),
        new GaussianKernel(),
        new GaussianKernel(0.1),
        new LaplacianKernel(),
        new LaplacianKernel(30),
        new MaternKernel(1.5),
        new MaternKernel(2.5, 1),
        new PolynomialKernel(1),
        new PolynomialKernel(6));
  }

  @Override
  protected Context context() {
    return Fixtures.CONTEXT;
  }

  @Test
  void everyRegisteredKernelIsAnExample() {
    assertThat(examples().stream().map(kernel -> kernel.spec().name()).distinct())
        .containsExactlyInAnyOrderElementsOf(
            Catalogue.load().providers(Kernel.KIND).stream().map(Provider::name).toList());
  }

  /** The points are 5 apart, and their product is 16. */
  @Test
  void valuesFollowTheFormulas() {
    ToDoubleFunction<Kernel> at = kernel -> kernel.value(new double[] {1, 2}, new double[] {4, 6});
    double root3 = Math.sqrt(3) * 2.5;
    double root5 = Math.sqrt(5) * 2.5;
    assertThat(
            Stream.of(
                    new LinearKernel(),
                    new PolynomialKernel(3),
                    new GaussianKernel(2),
                    new LaplacianKernel(2),
                    new MaternKernel(1.5, 2),
                    new MaternKernel(2.5, 2))
                .mapToDouble(at)
                .toArray())
        .containsExactly(
            new double[] {
              16,
              729,
              Math.exp(-25.0 / 8),
              Math.exp(-2.5),
              (1 + root3) * Math.exp(-root3),
              (1 + root5 + 5 * 25 / 12.0) * Math.exp(-root5)
            },
            within(1e-14));
  }

  @Test
  void theDefaultWidthIsTheMedianDistance() {
    assertThat(new LaplacianKernel().adaptedTo(new double[][] {{0}, {1}, {10}}).spec())
        .hasToString("laplacian:width=9");
  }
}
