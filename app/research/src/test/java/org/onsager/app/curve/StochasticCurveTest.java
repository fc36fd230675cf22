package org.onsager.app.curve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Teacher;
import org.onsager.theory.filter.FilterCurve;

/** The exact curve of stochastic gradient descent. */
class StochasticCurveTest {
  private static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.portable());

  private static Observables after(
      String filter, String ensemble, String variance, double alpha, int passes) {
    return new FilterCurve(
            CONTEXT.create(Ensemble.KIND, ensemble),
            CONTEXT.create(Teacher.KIND, "linear:variance=" + variance),
            CONTEXT.create(Prior.KIND, "gaussian"),
            alpha)
        .after((IterativeFilter) CONTEXT.create(SpectralFilter.KIND, filter), passes)
        .get(0)
        .observables();
  }

  @Test
  void matchesTheReferenceTable() throws IOException {
    List<String> lines =
        Files.readAllLines(Path.of(System.getProperty("onsager.root"), "reference/sgd.csv"));
    assertThat(lines).hasSize(5);
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split(",", -1);
      Observables found =
          after(
              "sgd:step=" + cells[0],
              cells[1],
              cells[2],
              Double.parseDouble(cells[3]),
              Integer.parseInt(cells[4]));
      assertThat(found.overlaps().mse())
          .as(line)
          .isCloseTo(Double.parseDouble(cells[5]), withinPercentage(1e-3));
      assertThat(found.trainLoss().orElseThrow())
          .as(line)
          .isCloseTo(Double.parseDouble(cells[6]), withinPercentage(1e-3));
    }
  }

  /** With every e = α > 1 and no noise, r equals the mse, and falls at the rate α·η·(2 − η). */
  @ParameterizedTest
  @CsvSource({"0.5, 1", "1, 60", "1.99, 1000", "1e-4, 100000"})
  void keepsItsDigitsWhenTheErrorIsTiny(double step, int passes) {
    assertThat(after("sgd:batch=4,step=" + 4 * step, "orthogonal", "0", 3, passes).overlaps().mse())
        .isCloseTo(Math.exp(-3 * step * (2 - step) * passes), withinPercentage(1e-6));
  }

  /**
   * In the end the mse is that of least squares, Δ/(α − 1), plus η·r/2 with r = Δ(1 − 1/α)/(1 −
   * η/2).
   */
  @Test
  void settlesAboveLeastSquares() {
    assertThat(after("sgd:step=1", "gaussian", "0.2", 2, 100_000).overlaps().mse())
        .isCloseTo(0.3, withinPercentage(1e-6));
  }

  @Test
  void anUnstableStepHasNoCurve() {
    assertThatThrownBy(() -> after("sgd:step=2.01", "gaussian", "0.2", 2, 1))
        .isInstanceOf(NoAnswerException.class)
        .hasMessageContaining("below 2,");
  }
}
