package org.onsager.theory;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.numerics.GoldenSection;
import org.onsager.core.teacher.ColumnVariances;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.filter.FilterCurve;

/**
 * What is known of filters on normal rows whose columns have the variances ω. The eigenvectors of
 * AᵀA then lean towards the large ω, so its spectrum no longer gives the error. Tikhonov's filter
 * is ridge, whose error the replica equations give.
 */
public final class CorrelatedCurve {
  private static final int SECTIONS = 90;

  private final Setting setting;
  private final ColumnVariances columns;
  private final double alpha;
  private final double step;

  private CorrelatedCurve(Setting setting, ColumnVariances columns, double alpha) {
    this.setting = setting;
    this.columns = columns;
    this.alpha = alpha;
    this.step = IterativeFilter.STEP_SHARE / highestEigenvalue();
  }

  /**
   * The curve of a setting whose penalty is ridge, if its rows are of this kind. Otherwise {@link
   * FilterCurve} applies, or says why not.
   */
  public static Optional<CorrelatedCurve> of(Setting setting, double alpha) {
    return setting
        .ensemble()
        .columnVariances()
        .filter(columns -> setting.teacher().clusters().isEmpty())
        .filter(columns -> AmpEvolution.isMarchenkoPastur(Blocks.of(setting, alpha, 0).spectrum()))
        .map(columns -> new CorrelatedCurve(setting, columns, alpha));
  }

  /** The least of 1/g + E[ω/(1 − αωg)] before its first pole (Silverstein and Choi). */
  private double highestEigenvalue() {
    double pole = 1 / (alpha * columns.highest());
    DoubleUnaryOperator eigenvalue =
        share -> 1 / (share * pole) + columns.expect(w -> w / (1 - alpha * w * share * pole));
    return eigenvalue.applyAsDouble(GoldenSection.minimize(eigenvalue, 0, 1 - 1e-12, SECTIONS));
  }

  /** The step of an iterative filter, from the top of the limiting spectrum of AᵀA. */
  public double step() {
    return step;
  }

  /** E_ν[e/(e + λ)], which is d = E[ω/(ω + κ)] at the κ where κ·(α − d) = λ. */
  public double effectiveDimension(double lambda) {
    // d lies between 0 and E[ω]/κ.
    double low = lambda / alpha;
    double high = (lambda + columns.expect(w -> w)) / alpha;
    for (int section = 0; section < SECTIONS; section++) {
      double middle = Math.sqrt(low) * Math.sqrt(high);
      if (middle * (alpha - dimension(middle)) < lambda) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return dimension(high);
  }

  private double dimension(double shift) {
    return columns.expect(w -> w / (w + shift));
  }

  /** Refuses every filter but Tikhonov's. */
  public void requireExact(SpectralFilter filter) {
    if (!(filter instanceof DirectFilter direct
        && DoubleStream.of(1e-3, 0.3, 1, 7, 1e3)
            .allMatch(e -> Math.abs(direct.gain(e, 0.5) * (e + 0.5) - 1) < 1e-12))) {
      throw InvalidInputException.of(
          "On the ensemble '%s' the theory has the curve of 'tikhonov' only, not of '%s'. That"
              + " filter can be simulated; in an experiment, add theory = false.",
          setting.ensemble().spec(), filter.spec());
    }
  }

  /**
   * The observables of Tikhonov's filter.
   *
   * @throws NoAnswerException if the replica equations give none
   */
  public Observables tikhonov(double lambda) {
    Forecast ridge = new ReplicaEquations(setting).solve(alpha, lambda);
    Observables found = ridge.observables().orElseThrow(() -> new NoAnswerException(ridge.note()));
    return new Observables(
        found.overlaps(), found.testError(), found.trainLoss(), OptionalDouble.empty());
  }
}
