package org.onsager.testkit;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/**
 * A path of ridge fits to groups of four rows with an indicator column each, so that every fit and
 * refit is a shrunken mean, Σy/(count + λ).
 *
 * @param grown the present length of the grid, which a law may raise
 * @param curved whether the influences are on offer
 */
record GroupMeans(double[] labels, int[] grown, boolean curved) implements LambdaPath {
  static final int MOST = 8;

  /** The index of a fit that did not converge. */
  static final int FAILED = 2;

  private static final int GROUP = 4;
  private static final int ROWS = 4000;

  static GroupMeans draw(RandomGenerator random, boolean curved) {
    double[] means = Vectors.gaussian(ROWS / GROUP, random);
    return new GroupMeans(
        Vectors.of(ROWS, i -> means[i / GROUP] + random.nextGaussian()), new int[] {MOST}, curved);
  }

  @Override
  public int size() {
    return grown[0];
  }

  @Override
  public double lambda(int index) {
    Objects.checkIndex(index, size());
    return 100 * Math.pow(0.3, index);
  }

  @Override
  public int rows() {
    return ROWS;
  }

  @Override
  public Optional<String> influenceObstacle() {
    return curved ? Optional.empty() : Optional.of("the loss has no curvature");
  }

  @Override
  public boolean isQuadratic() {
    return curved;
  }

  @Override
  public Optional<Influence> influence(int index) {
    Expect.that(curved, "it asks for influences in spite of influenceObstacle");
    double[] links = Vectors.of(ROWS, i -> mean(i, index, other -> true));
    return Optional.of(
            new Influence(
                links,
                Vectors.plus(links, -1, labels),
                Vectors.filled(ROWS, 1),
                Vectors.filled(ROWS, 1 / (GROUP + lambda(index)))))
        .filter(unused -> index != FAILED);
  }

  @Override
  public Risk score(double[] links) {
    return score(IntStream.range(0, ROWS), i -> links[i]);
  }

  private Risk score(IntStream rows, IntToDoubleFunction link) {
    double[] errors =
        rows.mapToDouble(i -> Math.pow(link.applyAsDouble(i) - labels[i], 2)).toArray();
    double mean = Vectors.mean(errors);
    return new Risk(
        Metric.MSE,
        mean,
        OptionalDouble.of(
            Vectors.norm(Vectors.of(errors.length, i -> errors[i] - mean)) / errors.length));
  }

  @Override
  public Resampling folds() {
    return new Resampling.Folds(10);
  }

  @Override
  public List<Optional<Risk>> validate(Resampling resampling) {
    int[] parts = IntStream.range(0, ROWS).map(i -> part(resampling, i)).toArray();
    return IntStream.range(0, size())
        .mapToObj(
            k ->
                Optional.of(
                        score(
                            IntStream.range(0, ROWS)
                                .filter(
                                    i ->
                                        !(resampling instanceof Resampling.Holdout)
                                            || parts[i] == 1),
                            i -> mean(i, k, other -> parts[other] != parts[i])))
                    .filter(unused -> k != FAILED))
        .toList();
  }

  private static int part(Resampling resampling, int row) {
    if (resampling instanceof Resampling.Holdout holdout) {
      return (int) ((row + 1) * holdout.share()) - (int) (row * holdout.share());
    }
    return resampling instanceof Resampling.Folds folds
        ? row % folds.count()
        : ((Resampling.Groups) resampling).ofRows()[row];
  }

  double leaveOneOut(int index) {
    return score(Vectors.of(ROWS, i -> mean(i, index, other -> other != i))).value();
  }

  private double mean(int row, int index, IntPredicate trains) {
    double sum = 0;
    int count = 0;
    for (int other = row - row % GROUP; other / GROUP == row / GROUP; other++) {
      if (trains.test(other)) {
        sum += labels[other];
        count++;
      }
    }
    return sum / (count + lambda(index));
  }

  @Override
  public String toString() {
    return "a ridge path " + (curved ? "with" : "without") + " influences";
  }
}
