package org.onsager.algorithms.risk;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;

/**
 * Which split, if any, holds out each row.
 *
 * @param heldOutIn per row, a split's index or −1
 * @param given whether the user chose them
 * @param ordered whether a split trains only on the rows of lower indices
 */
public record Splits(int[] heldOutIn, int count, boolean given, boolean ordered) {
  Splits(int[] heldOutIn, int count) {
    this(heldOutIn, count, false, false);
  }

  /**
   * Deals the rows out at random.
   *
   * @param stratified whether to spread each class evenly
   */
  public static Splits draw(Resampling resampling, double[] labels, boolean stratified, long seed) {
    if (resampling instanceof Resampling.Groups groups) {
      Splits splits = given(groups.ofRows(), labels, stratified && !groups.ordered());
      return groups.ordered() ? splits.inOrder(labels, stratified) : splits;
    }
    int[] order = shuffled(labels.length, seed);
    if (stratified) {
      requireEachClass(labels);
      int[] mixed = order;
      order =
          classes(labels)
              .flatMap(label -> Arrays.stream(mixed).filter(i -> labels[i] == label).boxed())
              .mapToInt(i -> i)
              .toArray();
    }
    int[] heldOutIn = new int[labels.length];
    if (resampling instanceof Resampling.Folds folds) {
      if (folds.count() > labels.length) {
        throw InvalidInputException.of(
            "There are %s rows, too few for %s folds. Use fewer folds.",
            labels.length, folds.count());
      }
      for (int k = 0; k < order.length; k++) {
        heldOutIn[order[k]] = k % folds.count();
      }
      Splits splits = new Splits(heldOutIn, folds.count());
      return stratified ? splits.showingEachClass(labels) : splits;
    }
    double share = ((Resampling.Holdout) resampling).share();
    long held = Math.round(share * labels.length);
    if (held == 0 || held == labels.length) {
      throw InvalidInputException.of(
          "Holding out %s of %s rows leaves one side empty. Change the share, or fix the stopping"
              + " time.",
          Numbers.exact(share), labels.length);
    }
    for (int k = 0; k < order.length; k++) {
      heldOutIn[order[k]] = Math.round(share * (k + 1)) > Math.round(share * k) ? 0 : -1;
    }
    return new Splits(heldOutIn, 1);
  }

  private static Splits given(int[] groups, double[] labels, boolean classes) {
    int[] distinct = Arrays.stream(groups).distinct().sorted().toArray();
    if (groups.length != labels.length || distinct.length < 2) {
      throw new InvalidInputException(
          "Given folds need a fold for each row, and 2 or more different ones.");
    }
    Splits splits =
        new Splits(
            Arrays.stream(groups).map(group -> Arrays.binarySearch(distinct, group)).toArray(),
            distinct.length,
            true,
            false);
    return classes ? splits.showingEachClass(labels) : splits;
  }

  /**
   * The same folds, but a class that lies within one is never held out: the fit without that fold
   * would give it no chance at all.
   */
  private Splits showingEachClass(double[] labels) {
    Map<Double, Integer> only = new HashMap<>();
    IntStream.range(0, labels.length)
        .forEach(
            i -> only.merge(labels[i], heldOutIn[i], (one, other) -> one.equals(other) ? one : -1));
    if (only.values().stream().filter(fold -> fold < 0).count() < Math.min(2, only.size())) {
      throw new InvalidInputException(
          "All rows of one class are in the same fold, so the fit without that fold would never see"
              + " the class.");
    }
    int[] kept =
        IntStream.range(0, labels.length)
            .map(i -> only.getOrDefault(labels[i], -1) < 0 ? heldOutIn[i] : -1)
            .toArray();
    return new Splits(kept, count, given, ordered);
  }

  /** The same parts, of which the first is only trained on. */
  private Splits inOrder(double[] labels, boolean classes) {
    if (classes && classes(Vectors.select(labels, heldOut(0))).count() < classes(labels).count()) {
      throw new InvalidInputException(
          "One class has no row among the first that are trained on, so that fit would never see"
              + " it. Check the order of the rows, or hold them out at random.");
    }
    return new Splits(
        Arrays.stream(heldOutIn).map(part -> part - 1).toArray(), count - 1, true, true);
  }

  /** From the largest down. */
  private static Stream<Double> classes(double[] labels) {
    return Arrays.stream(labels).distinct().boxed().sorted(Comparator.reverseOrder());
  }

  private static void requireEachClass(double[] labels) {
    long[] sizes =
        classes(labels)
            .mapToLong(label -> Arrays.stream(labels).filter(each -> each == label).count())
            .sorted()
            .toArray();
    long rarer = sizes.length < 2 ? 0 : sizes[sizes.length - 2];
    if (rarer < 2) {
      throw InvalidInputException.of(
          "One class has %s%s, and holding rows out needs 2 or more of each. Give lambda or the"
              + " number of iterations yourself.",
          rarer, rarer == 1 ? " row" : " rows");
    }
  }

  /** 0 to size − 1 in a random order. */
  public static int[] shuffled(int size, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      int other = random.nextInt(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }

  public int[] heldOut(int split) {
    return Vectors.where(heldOutIn.length, i -> heldOutIn[i] == split);
  }

  public int[] training(int split) {
    return Vectors.where(heldOutIn.length, i -> trains(split, heldOutIn[i]));
  }

  /** Whether a split trains on the rows that another, or with −1 none, holds out. */
  public boolean trains(int split, int other) {
    return ordered ? other < split : other != split;
  }

  /** The rows that some split holds out. */
  public int[] everHeldOut() {
    return Vectors.where(heldOutIn.length, i -> heldOutIn[i] >= 0);
  }

  /** Given splits as the observations behind a standard error; 0 for a row that none holds out. */
  public Optional<int[]> groups() {
    return given
        ? Optional.of(Arrays.stream(heldOutIn).map(split -> Math.max(0, split)).toArray())
        : Optional.empty();
  }

  /** The weights with a split's held-out rows at 0, scaled to sum to 1. */
  public double[] trainingWeights(int split, double[] weights) {
    return masked(weights, i -> trains(split, heldOutIn[i]));
  }

  /** The weights of the rows that some split holds out, scaled to sum to 1. */
  public double[] heldOutWeights(double[] weights) {
    return masked(weights, i -> heldOutIn[i] >= 0);
  }

  private static double[] masked(double[] weights, IntPredicate kept) {
    double[] masked = Vectors.of(weights.length, i -> kept.test(i) ? weights[i] : 0);
    return Vectors.scaled(1 / Vectors.sum(masked), masked);
  }
}
