package org.onsager.algorithms.evaluation;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;

/**
 * The a and b for which the links a + b·z would suit the scored rows best, where offsets stay as
 * they are. A model that is calibrated has the slope b = 1, and with b held there the intercept a =
 * 0. A slope below 1 means that its predictions are too extreme.
 */
public final class Recalibration {
  public static final String SLOPE = "calibrationSlope";
  public static final String INTERCEPT = "calibrationIntercept";

  private static final int MAX_STEPS = 40;

  /** Of a step beside the estimate's standard error, or in a logit. */
  private static final double CONVERGED = 1e-7;

  /** Links whose variance is a smaller share of their square are constant. */
  private static final double FLAT = 1e-12;

  private final Loss loss;
  private final Loss.Derivatives derivatives;
  private final Ranking rows;
  private final boolean signs;

  /** The links are measured from their mean. */
  private final double centre;

  /** The loss and its derivatives in a and b. */
  private static final class Sums {
    double value;
    double a;
    double b;
    double aa;
    double ab;
    double bb;
    double size;
    double weight;
  }

  private Recalibration(Loss loss, Ranking rows, boolean signs) {
    this.loss = loss;
    this.derivatives = loss.derivatives().orElseThrow();
    this.rows = rows;
    this.signs = signs;
    RunningMean mean = new RunningMean();
    rows.forEach((run, i) -> run.addTo(mean, i, run.scores[i] - run.offsets.applyAsDouble(i)));
    this.centre = mean.mean();
  }

  /**
   * Those of the two that have a finite value, with the sandwich's errors.
   *
   * @param rows ranked by their whole links
   * @param signs whether the loss takes the observed 0 and 1 as −1 and +1
   */
  static Map<String, Statistic> of(Loss loss, Ranking rows, boolean signs) {
    Map<String, Statistic> found = new LinkedHashMap<>();
    if (loss.derivatives().isPresent()) {
      Recalibration fit = new Recalibration(loss, rows, signs);
      fit.solve(true).ifPresent(slope -> found.put(SLOPE, slope));
      fit.solve(false).ifPresent(intercept -> found.put(INTERCEPT, intercept));
    }
    return found;
  }

  /** The slope alone, for survival times, with the error that the likelihood gives. */
  static Map<String, Statistic> of(JointLoss loss, Samples rows, double[] links) {
    Responses responses = rows.asResponses();
    JointLoss.Term term = loss.on(responses);
    double[] own = Vectors.plus(links, -1, rows.offsets());
    double mean = ConstantModel.mean(own, responses.weights());
    double[] centred = Vectors.of(own.length, i -> own[i] - mean);
    double[] weighted = Vectors.product(responses.weights(), centred);
    double slope = 1;
    for (int step = 0;
        step < MAX_STEPS && Vectors.norm(centred) > Math.sqrt(FLAT) * Vectors.norm(own);
        step++) {
      JointLoss.Point point =
          term.at(new double[][] {Vectors.plus(rows.offsets(), slope, centred)});
      double curvature =
          Vectors.sum(Vectors.product(Vectors.product(weighted, centred), point.curvatures(0, 0)))
              - Math.pow(Vectors.norm(point.coupling(0, centred)), 2);
      double move = Vectors.sum(Vectors.product(weighted, point.slopes()[0])) / curvature;
      // Far from the optimum the curvature fades, and a whole step would overshoot.
      slope -= Math.max(-0.5, Math.min(0.5, move));
      if (Math.abs(move) < CONVERGED) {
        return Map.of(SLOPE, new Statistic(slope, 1 / Math.sqrt(curvature * responses.size())));
      }
    }
    return Map.of();
  }

  /** By Newton's method, with steps halved until the loss falls. */
  private Optional<Statistic> solve(boolean slope) {
    double a = 0;
    double b = 1;
    Sums at = sums(a, b);
    for (int step = 0; step < MAX_STEPS; step++) {
      double lean = at.ab / at.aa;
      double spread = at.bb - lean * at.ab;
      if (!(at.aa > 0) || (slope && !(spread > FLAT * (at.bb + centre * centre * at.aa)))) {
        break;
      }
      double alongB = slope ? (at.b - lean * at.a) / spread : 0;
      double alongA = at.a / at.aa - lean * alongB;
      if (Math.abs(alongB) <= CONVERGED
          && Math.abs(alongA)
              <= CONVERGED
                  * (loss.hasIdentityLink() ? at.size / at.aa + Math.abs(centre) * CONVERGED : 1)) {
        double error =
            error(
                a,
                b,
                slope ? -lean * at.weight / spread : at.weight / at.aa,
                slope ? at.weight / spread : 0);
        return Optional.of(new Statistic(slope ? b - alongB : a - alongA, error));
      }
      double bar = at.value + 1e-12 * Math.abs(at.value);
      double length = 2;
      do {
        length /= 2;
        at = sums(a - length * alongA, b - length * alongB);
      } while (!(at.value <= bar) && length > 1e-12);
      a -= length * alongA;
      b -= length * alongB;
    }
    return Optional.empty();
  }

  private Sums sums(double a, double b) {
    Sums sums = new Sums();
    rows.forEach(
        (run, i) -> {
          double z = centred(run, i);
          double link = run.scores[i] + a + (b - 1) * z;
          double weight = run.weights.applyAsDouble(i);
          double first = weight * derivatives.first(link, label(run, i));
          double second = weight * derivatives.second(link, label(run, i));
          sums.value += weight * loss.value(link, label(run, i));
          sums.weight += weight;
          sums.size += Math.abs(first);
          sums.a += first;
          sums.b += first * z;
          sums.aa += second;
          sums.ab += second * z;
          sums.bb += second * z * z;
        });
    return sums;
  }

  /** That of an estimate on which a row's influence is its loss's slope times (level + tilt·z). */
  private double error(double a, double b, double level, double tilt) {
    RunningMean influences = new RunningMean();
    rows.forEach(
        (run, i) -> {
          double z = centred(run, i);
          run.addTo(
              influences,
              i,
              derivatives.first(run.scores[i] + a + (b - 1) * z, label(run, i))
                  * (level + tilt * z));
        });
    return influences.standardError();
  }

  private double centred(SortedRows run, int row) {
    return run.scores[row] - run.offsets.applyAsDouble(row) - centre;
  }

  private double label(SortedRows run, int row) {
    return signs ? 2 * run.observed.applyAsDouble(row) - 1 : run.observed.applyAsDouble(row);
  }
}
