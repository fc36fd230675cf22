package org.onsager.algorithms.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.NoAnswerException;
import org.onsager.core.plugin.Provider;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/** Every solver against the objectives that scikit-learn and SciPy reach. */
class ReferenceFitsTest {
  static Stream<Arguments> rows() {
    return Fixtures.lines(Fixtures.ROOT.resolve("reference/fits.csv")).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .map(cells -> Arguments.of(cells[0], cells[2], cells[3], cells[4], cells[5], cells[6]));
  }

  /** The solvers that must take a row. The others must refuse it. */
  private static List<String> accepting(String loss) {
    List<String> solvers = new ArrayList<>(List.of("auto", "augmented-lagrangian", "gvamp"));
    if (!loss.equals("hinge") && !loss.startsWith("quantile")) {
      solvers.addAll(List.of("newton", "coordinate-descent", "fista", "gradient-descent"));
    }
    if (loss.equals("squared")) {
      solvers.addAll(List.of("vamp", "amp"));
    }
    return solvers;
  }

  /** The fits that must fail, and say so. Every other must reach the reference. */
  private static boolean fails(String solver, String data, String loss, String penalty) {
    return switch (solver) {
      // It needs nearly independent columns, which no real table here has.
      case "amp" -> !data.equals("independent.csv");
      // These two are so ill conditioned that it takes over 10,000 steps.
      case "gradient-descent" ->
          penalty.equals("lasso")
              && (data.equals("riboflavin.csv") || loss.equals("squared-hinge"));
      default -> false;
    };
  }

  @ParameterizedTest
  @MethodSource("rows")
  void everySolverThatTakesARowReachesIt(
      String data, String loss, String penalty, double lambda, double objective, int nonzeros) {
    Samples samples = Fixtures.labelledFor(Fixtures.loss(loss), Fixtures.data(data));
    Problem problem = Fixtures.estimator(loss, penalty, "auto").problem(samples);
    assertThat(Fixtures.CONTEXT.catalogue().providers(Solver.KIND))
        .map(Provider::name)
        .filteredOn(solver -> Fixtures.solver(solver).suitability(problem).accepts())
        .containsExactlyInAnyOrderElementsOf(accepting(loss));
    for (String solver : accepting(loss)) {
      Estimator estimator = Fixtures.estimator(loss, penalty, solver);
      boolean fails = fails(solver, data, loss, penalty);
      Fit fit =
          (fails ? estimator.withControl(Control.DEFAULT.withMaxIterations(100)) : estimator)
              .fit(samples, lambda);
      if (fails) {
        assertThatThrownBy(fit::model, solver)
            .isInstanceOf(NoAnswerException.class)
            .hasMessageContaining("did not converge");
      } else {
        assertThat(fit.solution().status()).as(solver).isEqualTo(Solution.Status.CONVERGED);
        assertThat(fit.solution().optimum().objective())
            .as(solver)
            .isBetween(objective * (1 - 1e-5), objective * (1 + 1e-7));
        assertThat(fit.model().nonzeros()).as(solver).isCloseTo(nonzeros, within(1));
      }
    }
  }
}
