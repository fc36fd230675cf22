package org.onsager.app.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.onsager.app.data.DataFile;
import org.onsager.app.read.MatrixTable;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.plugin.ThreadRunner;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Teacher;

/** Settings written as "loss penalty ensemble teacher prior". */
final class Settings {
  static final Context CONTEXT = context(2);
  static final Simulator SIMULATOR = new Simulator(CONTEXT);
  static final String SPARSE =
      "squared lasso gaussian linear:variance=0.01 gauss-bernoulli:density=0.1";

  private Settings() {}

  static Context context(int threads) {
    return new Context(
        Catalogue.load(),
        LinearAlgebra.best(threads),
        new ThreadRunner(threads),
        file -> MatrixTable.read(DataFile.of(Path.of(file.path()))));
  }

  static Setting of(String line) {
    String[] words = line.split(" ", -1);
    return new Setting(
        CONTEXT.create(Loss.KIND, words[0]),
        CONTEXT.create(Regularizer.KIND, words[1]),
        CONTEXT.create(Ensemble.KIND, words[2]),
        CONTEXT.create(Teacher.KIND, words[3]),
        CONTEXT.create(Prior.KIND, words[4]));
  }

  static SimulationPoint point(String line, double alpha, double lambda, int size, int trials) {
    return SimulationPoint.of(of(line), alpha, lambda, size, trials, 0);
  }

  static SimulationPoint with(SimulationPoint point, String solver) {
    return with(point, solver, false);
  }

  static SimulationPoint with(SimulationPoint point, String solver, boolean explicit) {
    return new SimulationPoint(
        point.setting(),
        point.alpha(),
        point.lambda(),
        point.size(),
        point.trials(),
        Spec.parse(solver),
        point.seed(),
        explicit,
        point.bayes(),
        point.rateAt());
  }

  static SimulationResult simulate(SimulationPoint point) {
    return run(SIMULATOR.solving(point));
  }

  static SimulationResult trace(SimulationPoint point, int iterations) {
    return run(SIMULATOR.tracing(point, iterations));
  }

  private static SimulationResult run(Simulator.Job job) {
    List<SimulationResult> results = new ArrayList<>();
    SIMULATOR.run(List.of(job), (index, result) -> results.add(result), share -> {});
    return results.get(0);
  }

  static boolean isExplicit(SimulationPoint point) {
    return SIMULATOR.solving(point).plan().footprint().explicit();
  }

  /** One mean over all the trials, none of which may have failed. */
  static Estimate mean(SimulationResult result, Observable observable) {
    assertThat(result.failures()).isEmpty();
    return result.step(0).find(observable).orElseThrow();
  }

  /**
   * Four standard errors, plus 2% for the finite size. An exact zero is met to the solver's
   * accuracy.
   */
  static void assertAgrees(Estimate measured, double predicted, String what) {
    double margin =
        4 * measured.standardError().orElseThrow()
            + (predicted == 0 ? 1e-7 : 0.02 * Math.abs(predicted));
    assertThat(measured.mean()).as(what).isCloseTo(predicted, within(margin));
  }
}
