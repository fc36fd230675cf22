package org.onsager.algorithms.dependence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * Tells whether a key groups the rows as patients do, by inputs that stay fixed within a group. A
 * model can learn a group's own effect from those, and random folds reward it.
 */
public final class FixedInputs {
  /** So many rows and inputs are looked at. */
  private static final int MAX_ROWS = 10_000;

  private static final int MAX_INPUTS = 64;

  /** So many inputs are tried as keys, since most of them must be fixed. */
  private static final int TRIED = 6;

  /** An input is fixed if it varies within groups by less than this share of between them. */
  private static final double WITHIN = 1.0 / 3;

  /** Fewer groups, or fewer rows that repeat one, tell nothing. */
  private static final int MIN_GROUPS = 5;

  private static final int MIN_PAIRS = 20;

  /** An input with fewer values is a factor of a design, whose levels new rows will have too. */
  private static final int MIN_INPUT_GROUPS = 20;

  /** Even among many inputs, so many fixed ones can learn a tenth of the groups. */
  private static final int MIN_FIXED = 5;

  private static final double LEARNED_SHARE = 0.1;

  private final Matrix features;
  private final int[] rows;
  private final int inputCount;
  private final List<int[]> inputs;

  /** By input, a number that stands for its columns in each of the rows. */
  private final List<double[]> values;

  /**
   * Draws the rows and the inputs to look at.
   *
   * @param all the columns of each input
   * @param used the rows that have a weight
   */
  public FixedInputs(Matrix features, List<int[]> all, int[] used, LinearAlgebra algebra) {
    this.features = features;
    this.rows = Vectors.select(used, sample(used.length, MAX_ROWS));
    this.inputCount = all.size();
    this.inputs = Arrays.stream(sample(all.size(), MAX_INPUTS)).mapToObj(all::get).toList();
    SplittableRandom random = new SplittableRandom(0);
    this.values =
        inputs.stream()
            .map(
                columns ->
                    Vectors.select(
                        columns.length == 1
                            ? features.column(columns[0])
                            : features
                                .selectColumns(columns)
                                .times(Vectors.gaussian(columns.length, random), algebra),
                        rows))
            .toList();
  }

  private static int[] sample(int size, int most) {
    int[] sample = Arrays.copyOf(Splits.shuffled(size, 0), Math.min(size, most));
    Arrays.sort(sample);
    return sample;
  }

  /**
   * Whether most inputs are fixed within the values of a column that is none, or enough of them.
   */
  public boolean areGroupedBy(double[] key) {
    int groups = Partition.of(key).size();
    double fixed = groups < MIN_GROUPS ? 0 : fixedShare(Vectors.select(key, rows)) * inputCount;
    return fixed >= 2
        && (fixed > inputCount / 2.0 || fixed >= Math.max(MIN_FIXED, LEARNED_SHARE * groups));
  }

  /**
   * The column of a number within whose values nearly all the inputs are fixed, if there is one.
   */
  public OptionalInt groupingColumn() {
    return IntStream.range(0, inputCount < MIN_FIXED ? 0 : inputs.size())
        .filter(k -> inputs.get(k).length == 1)
        .filter(
            k ->
                k < TRIED / 2
                    || k % Math.max(1, 2 * inputs.size() / TRIED) == 0
                    || k == inputs.size() - 1)
        .filter(
            k ->
                Partition.of(values.get(k)).size() >= MIN_INPUT_GROUPS
                    && fixedShare(values.get(k)) > 0.75)
        .map(k -> inputs.get(k)[0])
        .boxed()
        .max(Comparator.comparingInt(column -> Partition.of(features.column(column)).size()))
        .map(OptionalInt::of)
        .orElse(OptionalInt.empty());
  }

  /**
   * Each row is set beside another of its group, and beside one of the next group in the key's
   * order. An input that only rises with a rounded key differs from both alike.
   */
  private double fixedShare(double[] key) {
    Partition groups = Partition.of(key);
    if (key.length - groups.size() < MIN_PAIRS) {
      return 0;
    }
    Map<Double, List<Integer>> members = new TreeMap<>();
    for (int i : Splits.shuffled(key.length, 0)) {
      if (!Double.isNaN(key[i])) {
        members.computeIfAbsent(key[i] + 0.0, unused -> new ArrayList<>()).add(i);
      }
    }
    List<List<Integer>> ordered = List.copyOf(members.values());
    List<int[]> triples = new ArrayList<>();
    for (int g = 0; g < ordered.size() && ordered.size() > 1; g++) {
      List<Integer> own = ordered.get(g);
      List<Integer> next = ordered.get(g + 1 < ordered.size() ? g + 1 : g - 1);
      for (int k = 1; k < own.size(); k++) {
        triples.add(new int[] {own.get(k), own.get(k - 1), next.get(k % next.size())});
      }
    }
    return values.stream().filter(input -> isFixed(input, triples)).count()
        / (double) values.size();
  }

  private static boolean isFixed(double[] input, List<int[]> triples) {
    double within = 0;
    double between = 0;
    int differing = 0;
    for (int[] triple : triples) {
      double near = input[triple[0]] - input[triple[1]];
      double far = input[triple[0]] - input[triple[2]];
      within += near * near;
      between += far * far;
      differing += far == 0 ? 0 : 1;
    }
    // A rare word is equal in most pairs, of whatever kind.
    return differing >= MIN_PAIRS / 2 && within < WITHIN * between;
  }
}
