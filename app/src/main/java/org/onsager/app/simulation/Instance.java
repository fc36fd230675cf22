package org.onsager.app.simulation;

import java.util.OptionalDouble;
import java.util.SplittableRandom;
import org.onsager.core.expectation.TestError;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Operator;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Problem;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Setting;

/** One draw from a setting: the signal x₀, and the problem that its labels pose. */
record Instance(Setting setting, double gain, double[] signal, Problem problem) {
  static Instance draw(Plan plan, Setting setting, SplittableRandom random, LinearAlgebra algebra) {
    double[] signal = setting.prior().draw(plan.columns(), random.split());
    Ensemble ensemble = setting.ensemble();
    Operator design =
        plan.footprint().storage() == Storage.EXPLICIT
            ? ensemble.drawMatrix(plan.rows(), plan.columns(), random.split(), algebra)
            : ensemble.drawOperator(plan.rows(), plan.columns(), random.split()).orElseThrow();
    double[] truths = design.times(signal, algebra);
    SplittableRandom noise = random.split();
    double[] labels = Vectors.of(truths.length, i -> setting.teacher().draw(truths[i], noise));
    return new Instance(
        setting,
        plan.gain(),
        signal,
        Problem.of(design, labels, setting.loss(), setting.penalty()));
  }

  Measurement ofIterate(double[] coefficients) {
    Overlaps overlaps = Overlaps.of(signal, coefficients);
    return Measurement.of(Observables.ofIterate(overlaps, testError(overlaps)));
  }

  Measurement ofOptimum(Candidate optimum, double lambda) {
    Overlaps overlaps = Overlaps.of(signal, optimum.coefficients());
    double loss = optimum.objective() - lambda * problem.penalty().value(optimum.coefficients());
    return Measurement.of(
        new Observables(
            overlaps,
            testError(overlaps),
            OptionalDouble.of(loss / problem.rows()),
            OptionalDouble.of(optimum.objective() / problem.columns())));
  }

  Measurement ofFiltered(double[] coefficients, double meanLoss) {
    Overlaps overlaps = Overlaps.of(signal, coefficients);
    return Measurement.of(
        new Observables(
            overlaps, testError(overlaps), OptionalDouble.of(meanLoss), OptionalDouble.empty()));
  }

  /** What a matrix-free operator has come to hold. */
  double heldBytes() {
    return problem.design() instanceof Factored operator ? operator.heldBytes() : 0;
  }

  private double testError(Overlaps overlaps) {
    return TestError.of(setting.teacher(), setting.loss().inverseLink(), overlaps, gain);
  }
}
