package org.onsager.algorithms.newton;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.algorithms.tune.LeaveOneOut;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.TableMatrix;
import org.onsager.core.linear.Vectors;

/** Fits to a category of many levels, which are eliminated, match those to its written-out twin. */
final class CategoryFitsTest {
  private static final int ROWS = 900;
  private static final int LEVELS = 140;
  private static final int WIDTH = LEVELS + 5;

  /** Both layouts. The small category is nested in the large one, and a level has only one row. */
  private static List<Samples> twins(String loss) {
    SplittableRandom random = new SplittableRandom(2);
    int[] shops = IntStream.range(0, ROWS).map(i -> i == 0 ? 0 : 1 + i % (LEVELS - 1)).toArray();
    Matrix table =
        TableMatrix.builder(ROWS)
            .numbers(Vectors.gaussian(ROWS, random))
            .category(shops, LEVELS)
            .category(Arrays.stream(shops).map(shop -> shop % 3).toArray(), 3)
            .numbers(Vectors.gaussian(ROWS, random))
            .build();
    double[] labels =
        Vectors.plus(
            Vectors.gaussian(ROWS, random),
            0.5,
            table.times(Vectors.gaussian(WIDTH, random), Fixtures.ALGEBRA));
    return Stream.of(table, Fixtures.dense(table))
        .map(matrix -> Fixtures.labelledFor(Fixtures.loss(loss), Samples.of(matrix, labels)))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "squared, lasso, newton, true",
    "squared, ridge, newton, false",
    "squared, none, newton, true",
    "logistic, lasso, newton, true",
    "poisson, elastic-net, newton, true",
    "huber, non-negative-lasso, newton, false",
    "logistic, ridge, coordinate-descent, true",
    "squared, group-lasso, newton, true",
    "hinge, ridge, auto, true",
    "absolute, lasso, auto, true"
  })
  void reachesTheSameOptimum(String loss, String penalty, String solver, boolean intercept) {
    Estimator plain = Fixtures.estimator(loss, penalty, solver).withIntercept(intercept);
    Estimator estimator =
        penalty.startsWith("group")
            ? plain.withGroups(IntStream.range(0, WIDTH).map(j -> j / 5).toArray())
            : penalty.equals("elastic-net")
                ? plain.withBounds(
                    Vectors.filled(WIDTH, -0.3), Vectors.of(WIDTH, j -> j == 7 ? -0.3 : 0.4))
                : plain;
    List<List<Fit>> paths =
        twins(loss).stream()
            .map(samples -> estimator.path(samples, new double[] {0.02, 0.004, 0.0005}))
            .toList();
    for (int k = 0; k < 3; k++) {
      assertThat(paths.get(0).get(k).solution().optimum().objective())
          .isCloseTo(paths.get(1).get(k).solution().optimum().objective(), withinPercentage(1e-5));
    }
  }

  @ParameterizedTest
  @CsvSource({"squared, ridge", "logistic, ridge", "squared, elastic-net"})
  void leavesOneOutAlike(String loss, String penalty) {
    TuningOptions options = TuningOptions.DEFAULT.withLambdas(0.01, 0.001);
    List<TunedFit> fits =
        twins(loss).stream()
            .map(
                samples ->
                    Fixtures.estimator(loss, penalty, "auto")
                        .tune(samples, new LeaveOneOut(), options))
            .toList();
    for (int k = 0; k < 2; k++) {
      assertThat(fits.get(0).assessment().risk(k).value())
          .isCloseTo(fits.get(1).assessment().risk(k).value(), withinPercentage(1e-4));
    }
  }
}
