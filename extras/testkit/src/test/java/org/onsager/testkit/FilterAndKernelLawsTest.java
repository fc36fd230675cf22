package org.onsager.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Landscape;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.kernel.Points;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;

/** Sound filters and kernels pass, and each kind of fault breaks the law that is meant for it. */
final class FilterAndKernelLawsTest {
  private static final Context CONTEXT =
      new Context(
          new Catalogue(
              List.of(
                  LawsTest.provider(SpectralFilter.KIND, new Descent()),
                  LawsTest.provider(SpectralFilter.KIND, new Shifted()),
                  LawsTest.provider(Kernel.KIND, new Cauchy()))),
          LinearAlgebra.portable());

  private static class Descent implements IterativeFilter {
    double[] next(double[] point, double step, Landscape landscape) {
      return Vectors.plus(point, -step, landscape.gradient(point));
    }

    @Override
    public Supplier<double[]> iterates(Landscape landscape, double step, double[] origin) {
      double[][] point = {origin};
      return () -> {
        point[0] = next(point[0], step, landscape);
        return point[0];
      };
    }

    @Override
    public double lambda(int iterations) {
      return 1.0 / iterations;
    }

    @Override
    public boolean takesAnySmoothLoss() {
      return true;
    }

    @Override
    public Spec spec() {
      return Spec.of("descent");
    }
  }

  private static class Shifted implements DirectFilter {
    @Override
    public double gain(double eigenvalue, double lambda) {
      return 1 / (eigenvalue + lambda);
    }

    @Override
    public Spec spec() {
      return Spec.of("shifted");
    }
  }

  private static class Cauchy implements Kernel {
    @Override
    public double value(double[] a, double[] b) {
      return 1 / (1 + Points.squaredDistance(a, b));
    }

    @Override
    public Spec spec() {
      return Spec.of("cauchy");
    }
  }

  private static List<String> broken(Plugin plugin, long seed) {
    List<Law> laws = Laws.of(plugin, CONTEXT);
    assertThat(laws).isNotEmpty();
    return laws.stream().flatMap(law -> law.check(seed).stream()).map(Violation::law).toList();
  }

  private interface Update {
    double[] next(double[] point, double step, Landscape landscape);
  }

  private static List<String> brokenByUpdate(Update update) {
    return broken(
        new Descent() {
          @Override
          double[] next(double[] point, double step, Landscape landscape) {
            return update.next(point, step, landscape);
          }
        },
        1);
  }

  private static List<String> brokenByLambda(IntToDoubleFunction lambda) {
    return broken(
        new Descent() {
          @Override
          public double lambda(int iterations) {
            return lambda.applyAsDouble(iterations);
          }
        },
        1);
  }

  private static List<String> brokenByGain(DoubleBinaryOperator gain) {
    return broken(
        new Shifted() {
          @Override
          public double gain(double eigenvalue, double lambda) {
            return gain.applyAsDouble(eigenvalue, lambda);
          }
        },
        1);
  }

  private static List<String> brokenByValue(BiFunction<double[], double[], Double> value) {
    return broken(
        new Cauchy() {
          @Override
          public double value(double[] a, double[] b) {
            return value.apply(a, b);
          }
        },
        1);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void soundPluginsPass(long seed) {
    assertThat(broken(new Descent(), seed)).isEmpty();
    assertThat(broken(new Shifted(), seed)).isEmpty();
    assertThat(broken(new Cauchy(), seed)).isEmpty();
  }

  @Test
  void faultyIterations() {
    assertThat(
            brokenByUpdate(
                (w, step, f) ->
                    Vectors.plus(w, -step, Arrays.stream(f.gradient(w)).map(Math::tanh).toArray())))
        .contains("iteration equals its filter", "residual");
    assertThat(brokenByUpdate((w, step, f) -> Vectors.plus(w, -2.3 * step, f.gradient(w))))
        .contains("bounded");
    assertThat(
            brokenByUpdate(
                (w, step, f) -> Vectors.plus(Vectors.scaled(0.9, w), -step, f.gradient(w))))
        .contains("tends to the inverse");
    assertThat(brokenByUpdate((w, step, f) -> Vectors.plus(w, -0.5 * step, f.gradient(w))))
        .containsExactly("specification");
    assertThat(
            brokenByUpdate(
                (w, step, f) ->
                    Vectors.plus(
                        Vectors.plus(w, -step, f.curvature(w)),
                        -step,
                        f.gradient(new double[w.length]))))
        .containsExactly("any smooth loss");
    assertThat(
            brokenByUpdate(
                (w, step, f) -> {
                  double[] gradient = f.gradient(w);
                  Arrays.setAll(w, j -> w[j] - step * gradient[j]);
                  return w;
                }))
        .containsExactly("arguments unchanged");
  }

  @Test
  void faultyLambdas() {
    assertThat(brokenByLambda(t -> 1.0 / (t * t))).contains("lambda falls");
    assertThat(brokenByLambda(t -> Math.pow(t, -0.1))).containsExactly("bounded");
  }

  @Test
  void faultyFormulas() {
    assertThat(brokenByGain((s, lambda) -> 1 / (s + lambda * lambda))).contains("scale invariance");
    assertThat(brokenByGain((s, lambda) -> 0.9 / (s + lambda))).contains("tends to the inverse");
    assertThat(brokenByGain((s, lambda) -> (1 - Math.exp(-s / lambda)) / s)).contains("bounded");
    assertThat(brokenByGain((s, lambda) -> 1 / (s + 2 * lambda))).containsExactly("specification");
    assertThat(
            broken(
                new Shifted() {
                  @Override
                  public double residual(double eigenvalue, double lambda) {
                    return eigenvalue / (eigenvalue + lambda);
                  }
                },
                1))
        .containsExactly("residual");
  }

  @Test
  void faultyKernels() {
    assertThat(brokenByValue((a, b) -> a[0] * b[0] + 1e-3 * a[0])).contains("symmetry");
    assertThat(brokenByValue((a, b) -> Math.exp(-Math.pow(Points.squaredDistance(a, b), 1.1))))
        .contains("positive semi-definite");
    assertThat(brokenByValue((a, b) -> a[0] * b[0])).containsExactly("adaptation", "specification");
    assertThat(
            broken(
                new Cauchy() {
                  @Override
                  public UnaryOperator<double[]> against(double[][] points, LinearAlgebra algebra) {
                    double[] reused = new double[points.length];
                    return other -> {
                      Arrays.setAll(reused, i -> value(points[i], other));
                      return reused;
                    };
                  }
                },
                1))
        .containsExactly("bulk equals scalar");
  }

  @Test
  void aScaleFromTheDataThatTheSpecificationOmits() {
    assertThat(
            broken(
                new Cauchy() {
                  @Override
                  public Kernel adaptedTo(double[][] sample) {
                    return new Cauchy() {
                      @Override
                      public double value(double[] a, double[] b) {
                        return Vectors.norm(sample[0]) * super.value(a, b);
                      }
                    };
                  }
                },
                1))
        .contains("adaptation");
  }
}
