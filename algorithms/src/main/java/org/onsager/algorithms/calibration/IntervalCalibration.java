package org.onsager.algorithms.calibration;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.HeldOut;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.ResidualQuantiles;
import org.onsager.scorer.model.Training;

/** Learns from held-out rows the {@link ResidualQuantiles} that cover each level. */
public final class IntervalCalibration {
  /** Close together, since the end of an interval for small counts jumps with the level. */
  private static final double[] LEVELS =
      IntStream.range(0, 1000)
          .filter(
              k -> k % (k < 500 ? 100 : k < 800 ? 25 : 10) == 0 || k == 975 || k == 995 || k == 999)
          .mapToDouble(k -> k / 1000.0)
          .toArray();

  /**
   * How far all rows may be covered above the level before other bands make up for a coarse one.
   */
  private static final double SLACK = 0.01;

  /** The most that a band then gives up, and never more than half of what it may miss. */
  private static final double MAX_SHORTFALL = 0.1;

  private static final int BISECTIONS = 30;
  private static final MathContext DIGITS = new MathContext(6);

  private final Family family;
  private final Samples rows;
  private final double[][] links;

  /** By output, over the root of the variance. */
  private final double[][] residuals;

  private final boolean precisions;

  /**
   * Learns them for each output.
   *
   * @param family of quantities
   * @param totalWeight that of the training rows, of which the held-out rows have shares
   */
  public static Training.Residuals of(Family family, HeldOut heldOut, double totalWeight) {
    IntervalCalibration all = new IntervalCalibration(family, heldOut);
    return new Training.Residuals(
        all.tables(1, 0), all.precisions ? all.tables(totalWeight, 0.5) : List.of());
  }

  private IntervalCalibration(Family family, HeldOut heldOut) {
    this.family = family;
    this.rows = heldOut.rows();
    this.links = heldOut.links();
    this.residuals = new double[links.length][rows.rows()];

    for (int i = 0; i < rows.rows(); i++) {
      int row = i;
      double[] means = family.means(Vectors.of(links.length, k -> links[k][row]));
      for (int k = 0; k < means.length; k++) {
        residuals[k][i] = (labels(k)[i] - means[k]) / family.deviation(means[k]);
      }
    }
    this.precisions = weightsArePrecisions();
  }

  private double[] labels(int output) {
    return family.labels().areJoint() ? rows.responses()[output] : rows.labels();
  }

  /**
   * Whether a row's variance is in inverse proportion to its weight, as that of a mean is. Trials
   * are such weights; any others are if the residuals are likelier so, under Laplace's law.
   */
  private boolean weightsArePrecisions() {
    double[] roots = Vectors.of(rows.rows(), i -> Math.sqrt(rows.weights()[i] / rows.counts()[i]));
    if (Arrays.stream(roots).allMatch(root -> root == roots[0])) {
      return false;
    }
    double[] counts = Vectors.of(roots.length, i -> roots[i] > 0 ? rows.counts()[i] : 0);
    double gain = 0;
    for (double[] signed : residuals) {
      double[] sizes = Vectors.of(signed.length, i -> Math.abs(signed[i]));
      gain +=
          Math.log(
                  ConstantModel.mean(sizes, counts)
                      / ConstantModel.mean(Vectors.product(sizes, roots), counts))
              + ConstantModel.mean(
                  Vectors.of(roots.length, i -> roots[i] > 0 ? Math.log(roots[i]) : 0), counts);
    }
    return gain > 0 || family.labels() == Family.Labels.PROPORTION;
  }

  /**
   * By output, with each residual multiplied by a power of its row's weight. There are none if the
   * rows are too few, or not finite.
   */
  private List<ResidualQuantiles> tables(double unit, double power) {
    Family.Labels domain = family.labels();
    List<ResidualQuantiles> tables = new ArrayList<>();
    for (int k = 0; k < links.length; k++) {
      List<Residual> all = new ArrayList<>();
      for (int i : Vectors.support(rows.weights())) {
        double label = labels(k)[i];
        double count = rows.counts()[i];
        all.add(
            new Residual(
                links[k][i],
                residuals[k][i] * Math.pow(unit * rows.weights()[i] / count, power),
                precisions ? count : rows.weights()[i],
                count,
                label == 0 && Double.isFinite(domain.least())
                    ? -1
                    : label == 1 && domain == Family.Labels.PROPORTION ? 1 : 0));
      }
      if (Residual.size(all) < 2
          || !all.stream().allMatch(row -> Double.isFinite(row.value() + row.link()))) {
        return List.of();
      }
      tables.add(table(Residual.sorted(all, Residual::value)));
    }
    return tables;
  }

  private static ResidualQuantiles table(List<Residual> all) {
    Bands bands = Bands.of(all);
    Ends pooled = new Ends(all);
    List<Ends> parts =
        bands.rows().size() == 1 ? List.of(pooled) : bands.rows().stream().map(Ends::new).toList();
    double highest = Math.min(Math.floor(pooled.highestLevel * 1e4 + 1e-6) / 1e4, 0.9999);
    double[] levels =
        DoubleStream.concat(
                Arrays.stream(LEVELS).filter(level -> level < highest), DoubleStream.of(highest))
            .toArray();
    double[] coverage = new double[levels.length];
    double[][] lows = new double[parts.size()][levels.length];
    double[][] highs = new double[parts.size()][levels.length];
    for (int k = 0; k < levels.length; k++) {
      double level = levels[k];
      DoubleUnaryOperator overall =
          aim ->
              parts.stream().mapToDouble(part -> part.mass * Math.max(aim, part.leastLevel)).sum()
                  / pooled.mass;
      double aim =
          largest(overall, level + SLACK, level - Math.min(MAX_SHORTFALL, (1 - level) / 2), level);
      double covered = 0;
      for (int b = 0; b < parts.size(); b++) {
        // A band has too few rows for the highest levels, and then borrows from all.
        Ends ends = aim > parts.get(b).highestLevel ? pooled : parts.get(b);
        double probability = ends.probability(aim);
        double low = rounded(ends.lower.quantile(probability));
        double high = Math.max(low, rounded(ends.upper.quantile(probability)));
        lows[b][k] = k == 0 ? low : Math.min(low, lows[b][k - 1]);
        highs[b][k] = k == 0 ? high : Math.max(high, highs[b][k - 1]);
        for (Residual row : bands.rows().get(b)) {
          covered += row.isWithin(lows[b][k], highs[b][k]) ? row.mass() / pooled.mass : 0;
        }
      }
      // The count tells of ties. Within a few rows of the aim, it tells only of its own steps.
      double expected = overall.applyAsDouble(aim);
      double step = 1 - pooled.highestLevel;
      coverage[k] =
          Math.rint(1e4 * (Math.abs(covered - expected) > 2 * step ? covered : expected)) / 1e4;
    }
    return new ResidualQuantiles(levels, coverage, bands.edges(), lows, highs);
  }

  private static double rounded(double value) {
    return new BigDecimal(value).round(DIGITS).doubleValue();
  }

  /**
   * The largest point of a range at which a rising function is within a limit, or else its start.
   */
  private static double largest(DoubleUnaryOperator rising, double limit, double from, double to) {
    double low = from;
    double high = to;
    if (rising.applyAsDouble(high) <= limit) {
      return high;
    }
    for (int step = 0; step < BISECTIONS; step++) {
      double middle = (low + high) / 2;
      if (rising.applyAsDouble(middle) <= limit) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Both tails of some residuals, which are cut at the same probability. */
  private static final class Ends {
    final Tail lower;
    final Tail upper;
    final double mass;
    final double highestLevel;

    /** What the narrowest interval covers, which holds the median. */
    final double leastLevel;

    Ends(List<Residual> rows) {
      lower = new Tail(rows, -1);
      upper = new Tail(rows, 1);
      mass = Residual.mass(rows);
      highestLevel = 1 - 2 / (Residual.size(rows) + 1);
      leastLevel = 1 - missed(0.5);
    }

    double missed(double probability) {
      return lower.missed(probability) + upper.missed(probability);
    }

    double probability(double level) {
      return largest(this::missed, 1 - level, 0, 0.5);
    }
  }
}
