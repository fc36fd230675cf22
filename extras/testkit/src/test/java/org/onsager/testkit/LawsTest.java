package org.onsager.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.Growth;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;
import org.onsager.testkit.junit.RegularizerContract;

/** Sound plugins pass with any seed, and each kind of fault breaks the law that is meant for it. */
final class LawsTest {
  private static final Context CONTEXT =
      new Context(
          new Catalogue(
              List.of(
                  provider(Loss.KIND, new LogCosh()),
                  provider(Regularizer.KIND, new SoftThreshold()))),
          LinearAlgebra.portable());

  static <T extends Plugin> Provider<T> provider(Kind<T> kind, T plugin) {
    return new Provider<>(kind, plugin.spec().name(), "A fixture") {
      @Override
      public T create(Parameters parameters, Context context) {
        return plugin;
      }
    };
  }

  private static List<Violation> violations(Plugin plugin, long seed) {
    return Laws.of(plugin, CONTEXT).stream().flatMap(law -> law.check(seed).stream()).toList();
  }

  private static List<String> broken(Plugin plugin) {
    return violations(plugin, 1).stream().map(Violation::law).toList();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void soundPluginsPass(long seed) {
    assertThat(violations(new SoftThreshold(), seed)).isEmpty();
    assertThat(violations(new LogCosh(), seed)).isEmpty();
  }

  @Test
  void aWrongSlopeIsReportedWithLawSeedAndInput() {
    Plugin faulty =
        new SoftThreshold() {
          @Override
          public double proxSlope(double point, double step) {
            return 0.999 * super.proxSlope(point, step);
          }
        };
    assertThat(violations(faulty, 42))
        .singleElement()
        .asString()
        .contains("'prox slope'", "seed 42", "point ", "step ", "0.999")
        .isEqualTo(violations(faulty, 42).get(0).toString());
  }

  @Test
  void aSlopeTakenAtThePointInsteadOfItsProx() {
    LogCosh sound = new LogCosh();
    assertThat(
            broken(
                new Loss() {
                  @Override
                  public double value(double prediction, double label) {
                    return sound.value(prediction, label);
                  }

                  @Override
                  public double prox(double point, double step, double label) {
                    return sound.prox(point, step, label);
                  }

                  @Override
                  public double proxSlope(double point, double step, double label) {
                    return sound.proxSlope(point, step, label);
                  }

                  @Override
                  public double slopeAtProx(double point, double step, double label) {
                    return sound.first(point, label);
                  }

                  @Override
                  public double[] breakpoints(double step, double label) {
                    return sound.breakpoints(step, label);
                  }

                  @Override
                  public LabelDomain labels() {
                    return sound.labels();
                  }

                  @Override
                  public Spec spec() {
                    return sound.spec();
                  }
                }))
        .containsExactly("slope at the prox");
  }

  @Test
  void missingBreakpoints() {
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public double[] breakpoints(double step) {
                    return new double[] {step};
                  }
                }))
        .containsExactly("breakpoints", "kink at zero");
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public double[] breakpoints(double step) {
                    return new double[] {-step, 1.000001 * step};
                  }
                }))
        .containsExactly("breakpoints", "kink at zero");
  }

  @Test
  void aWrongProx() {
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public double prox(double point, double step) {
                    return super.prox(point, 1.001 * step);
                  }
                }))
        .contains("prox optimality");
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public double prox(double point, double step) {
                    return Math.abs(point) < step ? 0 : point;
                  }
                }))
        .contains("firm non-expansiveness");
  }

  @Test
  void aProxThatFailsOnlyAtStepZero() {
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public double prox(double point, double step) {
                    return step * super.prox(point / step, 1);
                  }
                }))
        .contains("extreme steps and points")
        .doesNotContain("prox optimality");
  }

  @Test
  void aValueThatOverflows() {
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public double value(double prediction, double label) {
                    return Math.log(Math.cosh(prediction - label));
                  }
                }))
        .containsExactly("extreme steps and points");
  }

  @Test
  void aValueThatIsNotConvexOrNotBounded() {
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public double value(double x) {
                    return Math.min(3, Math.abs(x));
                  }
                }))
        .contains("convexity");
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public double value(double x) {
                    return x;
                  }
                }))
        .contains("bounded below");
  }

  @Test
  void aBulkMethodThatForgetsTheSlopes() {
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public void prox(
                      double[] points, double[] steps, double[] results, double[] slopes) {
                    Arrays.setAll(results, j -> prox(points[j], steps[j]));
                  }
                }))
        .containsExactly("bulk equals scalar");
  }

  @Test
  void wrongCapabilitiesOfAPenalty() {
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public Optional<DoubleUnaryOperator> conjugate() {
                    return Optional.of(u -> 0);
                  }
                }))
        .containsExactly("conjugate");
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public Optional<PiecewiseQuadratic> pieces() {
                    return Optional.of(PiecewiseQuadratic.of(Piece.ZERO));
                  }
                }))
        .containsExactly("kink at zero", "growth", "pieces");
  }

  @Test
  void wrongCapabilitiesOfALoss() {
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public double second(double prediction, double label) {
                    return 0.99 * super.second(prediction, label);
                  }
                }))
        .contains("derivatives");
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public Curvature curvature() {
                    return new Curvature(0, 0.9);
                  }
                }))
        .containsExactly("curvature bounds");
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public Optional<DoubleUnaryOperator> inverseLink() {
                    return Optional.of(Math::exp);
                  }
                }))
        .containsExactly("inverse link");
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public int escapeDirection(double label) {
                    return 1;
                  }
                }))
        .containsExactly("escape direction", "best prediction", "recession direction");
  }

  @Test
  void aPluginThatIsNotRegistered() {
    Plugin faulty =
        new SoftThreshold() {
          @Override
          public Spec spec() {
            return Spec.of("sofft");
          }
        };
    assertThat(violations(faulty, 1))
        .singleElement()
        .asString()
        .contains("'specification'", "Unknown penalty 'sofft'");
  }

  @Test
  void aContractTurnsAViolationIntoAFailedTest() {
    RegularizerContract unregistered =
        new RegularizerContract() {
          @Override
          protected List<Regularizer> examples() {
            return List.of(new SoftThreshold());
          }
        };
    DynamicTest test =
        unregistered
            .obeysTheLaws()
            .filter(t -> t.getDisplayName().equals("soft: specification"))
            .findFirst()
            .orElseThrow();
    assertThatThrownBy(test.getExecutable()::execute)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("seed 1");
  }

  @Test
  void falseTraitsOfALoss() {
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public double leastValue(double label) {
                    return -1;
                  }
                }))
        .containsExactly("best prediction");
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public double bestPrediction(double label) {
                    return 0;
                  }
                }))
        .containsExactly("best prediction");
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public int recessionDirection(double label) {
                    return 1;
                  }
                }))
        .containsExactly("recession direction");
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public double subgradient(double prediction, double label) {
                    return 0;
                  }
                }))
        .containsExactly("subgradient");
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public boolean isLeastSquares() {
                    return true;
                  }
                }))
        .containsExactly("likelihood");
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public boolean hasUnitDispersion() {
                    return true;
                  }
                }))
        .containsExactly("likelihood");
    assertThat(
            broken(
                new LogCosh() {
                  @Override
                  public Optional<DoubleUnaryOperator> varianceFunction() {
                    return Optional.of(mean -> 1);
                  }
                }))
        .containsExactly("likelihood");
  }

  @Test
  void falseTraitsOfAPenalty() {
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public double kinkAtZero(int direction) {
                    return 0.5;
                  }
                }))
        .containsExactly("kink at zero");
    assertThat(
            broken(
                new SoftThreshold() {
                  @Override
                  public Growth growth(int direction) {
                    return Growth.NONE;
                  }
                }))
        .containsExactly("growth");
  }
}
