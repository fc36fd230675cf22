package org.onsager.benchmarks.data;

import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;

/** A seeded problem of a kind that misleads a tuner, with fresh rows drawn alike. */
public record TuningProblem(
    Kind kind, String loss, String penalty, Samples training, Samples fresh) {
  private static final List<String> LOSSES =
      List.of("squared", "logistic", "poisson", "squared", "logistic", "huber", "squared");
  private static final List<String> PENALTIES =
      List.of("lasso", "ridge", "lasso", "elastic-net", "lasso");
  private static final int FRESH_ROWS = 5000;

  /** What is hard about it. */
  public enum Kind {
    CLOSE_PAIR,
    HEAVY_TAILS,
    RARE_LEVELS,
    RARE_EVENTS,
    WIDE,
    WIDE_PAIR
  }

  /** The kinds, the losses and the penalties take turns. */
  public static TuningProblem draw(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Kind kind = Kind.values()[seed % Kind.values().length];
    String loss = kind == Kind.RARE_EVENTS ? "logistic" : LOSSES.get(seed % LOSSES.size());
    boolean wide = kind == Kind.WIDE || kind == Kind.WIDE_PAIR;
    int rows =
        wide
            ? random.nextInt(80, 200)
            : random.nextInt(3) == 0 || kind == Kind.RARE_EVENTS
                ? random.nextInt(1000, 3000)
                : random.nextInt(200, 800);
    int numbers = wide ? rows + random.nextInt(1, 200) : random.nextInt(8, 50);
    int levels = kind == Kind.RARE_LEVELS ? random.nextInt(30, 100) : 0;
    double gap =
        kind == Kind.CLOSE_PAIR || kind == Kind.WIDE_PAIR
            ? Math.pow(10, random.nextDouble(wide ? -2 : -3.5, -1))
            : 1;
    double[] effects =
        Vectors.of(
            numbers + levels,
            j ->
                j < 3
                    ? 1
                    : random.nextDouble() < (j < numbers ? 4.0 / numbers : 0.3)
                        ? 0.5 * random.nextGaussian()
                        : 0);
    double noise = random.nextDouble(0.3, 1.5);
    // Under a log link, a lognormal input has an infinite expected loss, whatever its coefficient.
    double longest = loss.equals("poisson") ? 8 : Double.POSITIVE_INFINITY;
    int size = rows + FRESH_ROWS;
    double[][] columns = new double[effects.length][size];
    double[] labels = new double[size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < numbers; j++) {
        columns[j][i] =
            kind == Kind.HEAVY_TAILS && j % 2 == 0
                ? Math.min(longest, Math.exp(random.nextGaussian())) - 1.65
                : random.nextGaussian();
      }
      if (levels > 0) {
        columns[numbers + (int) (levels * Math.pow(random.nextDouble(), 4))][i] = 1;
      }
      double link = kind == Kind.RARE_EVENTS ? -5 : 0;
      for (int j = 0; j < effects.length; j++) {
        link += effects[j] * columns[j][i];
      }
      columns[1][i] = gap < 1 ? columns[0][i] + gap * columns[1][i] : columns[1][i];
      labels[i] = label(loss, link, noise, random);
    }
    Samples all = Samples.of(DenseMatrix.wrapColumns(size, columns), labels);
    return new TuningProblem(
        kind,
        loss,
        PENALTIES.get(seed % PENALTIES.size()),
        all.selectRows(IntStream.range(0, rows).toArray()),
        all.selectRows(IntStream.range(rows, size).toArray()));
  }

  private static double label(String loss, double link, double noise, SplittableRandom random) {
    return switch (loss) {
      case "logistic" -> Labels.logistic(link, random);
      case "poisson" -> Labels.count(Math.exp(Math.min(4, link / 3)), random);
      default -> link + noise * random.nextGaussian();
    };
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ')
        + ", "
        + loss
        + ", "
        + penalty
        + ", "
        + training.rows()
        + " x "
        + training.features().columns();
  }
}
