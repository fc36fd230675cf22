package org.onsager.algorithms.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.numerics.GoldenSection;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;

/** {@code auto} on every loss with every penalty, judged without the solvers' own measure. */
class EveryCombinationTest {
  static Stream<Arguments> combinations() {
    Catalogue catalogue = Fixtures.CONTEXT.catalogue();
    return catalogue.providers(Loss.KIND).stream()
        .flatMap(
            loss ->
                catalogue.providers(Regularizer.KIND).stream()
                    // The gap below is that of a sum over the columns.
                    .filter(
                        penalty ->
                            !(Fixtures.penalty(penalty.name()) instanceof BlockRegularizer blocks)
                                || blocks.suitsSingleColumns())
                    .map(penalty -> Arguments.of(Fixtures.example(loss), penalty.name())));
  }

  /** Weak duality: Σ wᵢg*(uᵢ) and Σ λcⱼf*(−Gⱼ/λcⱼ) bound the optimum from below. */
  @ParameterizedTest
  @MethodSource("combinations")
  void closesTheDualityGap(String lossName, String penaltyName) {
    Loss loss = Fixtures.loss(lossName);
    Regularizer penalty = Fixtures.penalty(penaltyName);
    SplittableRandom random = new SplittableRandom(3);
    List<Samples> shapes =
        new ArrayList<>(
            List.of(Fixtures.synthetic(120, 8, 1, 1), Fixtures.synthetic(150, 12, 0.5, 2)));
    if (penalty.curvature().upper() > 0) {
      shapes.add(Fixtures.synthetic(30, 150, 1, 3));
    }
    for (Samples shape : shapes) {
      Samples samples =
          Fixtures.labelledFor(loss, shape)
              .withWeights(random.doubles(shape.rows(), 0.5, 2).toArray())
              .withOffsets(random.doubles(shape.rows(), -0.3, 0.3).toArray());
      Problem problem =
          Fixtures.estimator(lossName, penaltyName, "auto")
              .withPenaltyFactors(random.doubles(shape.features().columns(), 0.5, 2).toArray())
              .problem(samples);
      for (double lambda : new double[] {1e-4, 0.03}) {
        Candidate optimum =
            Fixtures.solver("auto").solve(problem, lambda, Control.DEFAULT).optimum();
        assertThat(optimum.objective())
            .isCloseTo(dualObjective(problem, lambda, optimum.duals()), within(2e-6));
      }
    }
  }

  private static double dualObjective(Problem problem, double lambda, double[] duals) {
    DoubleBinaryOperator lossConjugate =
        problem
            .loss()
            .conjugate()
            .orElse((dual, label) -> searchedConjugate(problem.loss(), dual, label));
    DoubleUnaryOperator penaltyConjugate =
        problem.penalty().regularizer().conjugate().orElseThrow();
    double bound = 0;
    for (int i = 0; i < duals.length; i++) {
      double label = problem.labels()[i];
      bound -=
          problem.weights()[i]
              * (nearly(u -> lossConjugate.applyAsDouble(u, label), duals[i], 1e-8)
                  - duals[i] * problem.offsets()[i]);
    }
    double[] gradient = problem.gradient(duals, Fixtures.ALGEBRA);
    for (int j = 0; j < gradient.length; j++) {
      double strength = lambda * problem.penalty().factor(j);
      if (strength == 0) {
        assertThat(gradient[j]).isCloseTo(0, within(1e-7));
      } else {
        bound -= strength * nearly(penaltyConjugate, -gradient[j] / strength, 1e-7 / strength);
      }
    }
    return bound;
  }

  /** For a loss whose conjugate has no closed form. */
  private static double searchedConjugate(Loss loss, double dual, double label) {
    DoubleUnaryOperator gap = z -> loss.value(z, label) - dual * z;
    return -gap.applyAsDouble(GoldenSection.minimize(gap, -100, 100, 60));
  }

  /** A conjugate at a point that may lie just outside its domain. */
  private static double nearly(DoubleUnaryOperator conjugate, double point, double slack) {
    return DoubleStream.of(
            point, point - slack, point + slack, Math.abs(point) <= slack ? 0 : point)
        .map(conjugate)
        .filter(Double::isFinite)
        .findFirst()
        .orElseThrow();
  }
}
