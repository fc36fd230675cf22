package org.onsager.algorithms.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;
import org.onsager.core.validation.Tuner;

/** Counts the solves of {@code auto}, and sets its answers beside those of the plain tuners. */
final class WastedWorkTest {
  /** Notes the rows of each session that is opened, and of each solve. */
  private record Counting(Solver solver, Collection<Integer> opened, Collection<Integer> solved)
      implements Solver {
    Counting() {
      this(Fixtures.solver("newton"), new ConcurrentLinkedQueue<>(), new ConcurrentLinkedQueue<>());
    }

    @Override
    public Suitability suitability(Problem problem) {
      return solver.suitability(problem);
    }

    @Override
    public Session open(Problem problem, Control control) {
      Session session = solver.open(problem, control);
      opened.add(problem.rows());
      return lambda -> {
        solved.add(problem.rows());
        return session.solve(lambda);
      };
    }

    @Override
    public Spec spec() {
      return solver.spec();
    }

    TunedFit tune(String name, String penalty, Samples samples, Tuner tuner) {
      Loss loss = Fixtures.loss(name);
      return new Estimator(loss, Fixtures.penalty(penalty), this, Fixtures.ALGEBRA)
          .tune(Fixtures.labelledFor(loss, samples), tuner, TuningOptions.DEFAULT);
    }
  }

  @Test
  void anOverfittedEndTakesNoFoldsToLookPast() {
    Counting counting = new Counting();
    TunedFit tuned =
        counting.tune("logistic", "lasso", Fixtures.synthetic(400, 80, 1, 3), new AutoTuner());
    assertThat(tuned.assessment().method()).isInstanceOf(LeaveOneOut.class);
    assertThat(counting.solved()).hasSizeGreaterThan(100).containsOnly(400);
  }

  @Test
  void aCrowdedBestFitEndsLeaveOneOutAtOnce() {
    Matrix features = Fixtures.synthetic(50, 500, 1, 3).features();
    // Without noise, the risk falls until nearly as many columns are in use as there are rows.
    Samples samples =
        Samples.of(features, features.times(Vectors.of(500, j -> j < 8 ? 1 : 0), Fixtures.ALGEBRA));
    Counting counting = new Counting();
    TunedFit quick = counting.tune("squared", "elastic-net", samples, new AutoTuner());
    assertThat(quick.assessment().method()).isInstanceOf(KFold.class);
    assertThat(counting.solved())
        .filteredOn(rows -> rows == 50)
        .hasSizeLessThan(quick.path().size() - 10);
    assertThat(
            new Counting()
                .tune("squared", "elastic-net", samples, new LeaveOneOut())
                .assessment()
                .reason())
        .contains("high leverage");
  }

  @Test
  void oneSessionFillsTheGapsOfAPath() {
    Samples samples = Fixtures.synthetic(2000, 40, 1, 3);
    Counting counting = new Counting();
    List<Fit> path = counting.tune("squared", "lasso", samples, new AutoTuner()).path();
    counting.opened().clear();
    List<Fit> plain = Fixtures.estimator("squared", "lasso", "newton").path(samples);
    for (int k = 0; k < plain.size(); k++) {
      assertThat(path.get(k).solution().optimum().objective())
          .isCloseTo(plain.get(k).solution().optimum().objective(), within(1e-12));
    }
    // The fits around the best were solved for the choice, and a second session starts after them.
    assertThat(counting.opened()).hasSizeLessThanOrEqualTo(2);
  }
}
