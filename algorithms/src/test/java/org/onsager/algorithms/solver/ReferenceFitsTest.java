package org.onsager.algorithms.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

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
import org.onsager.core.solver.Solver;

/** Every solver against the objectives that scikit-learn and SciPy reach. */
class ReferenceFitsTest {
  static Stream<Arguments> rows() {
    return Fixtures.lines(Fixtures.ROOT.resolve("reference/fits.csv")).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .map(cells -> Arguments.of(cells[0], cells[2], cells[3], cells[4], cells[5], cells[6]));
  }

  @ParameterizedTest
  @MethodSource("rows")
  void everySolverAgreesOrSaysThatItDidNotConverge(
      String data, String loss, String penalty, double lambda, double objective, int nonzeros) {
    Samples samples = Fixtures.labelledFor(Fixtures.loss(loss), Fixtures.data(data));
    boolean tall = samples.rows() > samples.features().columns();
    for (Provider<Solver> provider : Fixtures.CONTEXT.catalogue().providers(Solver.KIND)) {
      String solver = provider.name();
      Estimator estimator = Fixtures.estimator(loss, penalty, solver);
      if (!Fixtures.solver(solver).suitability(estimator.problem(samples)).accepts()) {
        continue;
      }
      boolean mustConverge = solver.equals("auto") || (solver.equals("gvamp") && tall);
      Fit fit =
          (mustConverge
                  ? estimator
                  : estimator.withControl(Control.DEFAULT.withMaxIterations(1500)))
              .fit(samples, lambda);
      if (mustConverge || fit.solution().converged()) {
        assertThat(fit.solution().optimum().objective())
            .as(solver)
            .isBetween(objective * (1 - 1e-5), objective * (1 + 1e-7));
        assertThat(fit.model().nonzeros()).as(solver).isCloseTo(nonzeros, within(1));
      } else {
        assertThatThrownBy(fit::model)
            .isInstanceOf(NoAnswerException.class)
            .hasMessageContaining("did not converge");
      }
    }
  }
}
