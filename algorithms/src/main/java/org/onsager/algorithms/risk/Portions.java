package org.onsager.algorithms.risk;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.onsager.core.Memory;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;

/**
 * Counted rows dealt into splits. A portion is the copies of one row that one split holds out.
 *
 * @param rows each portion's row, in ascending order
 * @param counts each portion's number of copies
 * @param splits of the portions
 */
public record Portions(int[] rows, double[] counts, Splits splits) {
  /** Up to here the copies are dealt one by one, exactly as the expanded rows would be. */
  private static final int MAX_DEALT = 1 << 22;

  /**
   * As {@link Splits#draw}, for rows that stand for so many each. Given groups keep a row whole.
   */
  public static Portions draw(
      Resampling resampling, double[] labels, double[] counts, boolean stratified, long seed) {
    double total = Vectors.sum(counts);
    if (total == labels.length || resampling instanceof Resampling.Groups) {
      return new Portions(
          IntStream.range(0, labels.length).toArray(),
          counts,
          Splits.draw(resampling, labels, stratified, seed));
    }
    int count = resampling instanceof Resampling.Folds folds ? folds.count() : 1;
    Memory.require(
        24.0 * labels.length * count,
        "Dealing counted rows into " + count + " folds",
        "Use fewer folds.");
    double[][] held = new double[labels.length][count];
    if (total <= MAX_DEALT) {
      int[] rowOf =
          IntStream.range(0, labels.length)
              .flatMap(i -> IntStream.range(0, (int) counts[i]).map(copy -> i))
              .toArray();
      int[] heldOutIn =
          Splits.draw(resampling, Vectors.select(labels, rowOf), stratified, seed).heldOutIn();
      IntStream.range(0, rowOf.length)
          .filter(copy -> heldOutIn[copy] >= 0)
          .forEach(copy -> held[rowOf[copy]][heldOutIn[copy]]++);
    } else {
      SplittableRandom random = new SplittableRandom(seed);
      for (int i = 0; i < labels.length; i++) {
        double left = counts[i];
        for (int split = 0; split < count; split++) {
          double chance =
              resampling instanceof Resampling.Holdout holdout
                  ? holdout.share()
                  : 1.0 / (count - split);
          held[i][split] = binomial(left, chance, random);
          left -= held[i][split];
        }
      }
    }
    int[] cells =
        Vectors.where(
            Math.multiplyExact(labels.length, count), cell -> held[cell / count][cell % count] > 0);
    return new Portions(
        Arrays.stream(cells).map(cell -> cell / count).toArray(),
        Arrays.stream(cells).mapToDouble(cell -> held[cell / count][cell % count]).toArray(),
        new Splits(Arrays.stream(cells).map(cell -> cell % count).toArray(), count));
  }

  /** How many copies of each of so many rows a split trains on. */
  public double[] training(int split, int size) {
    double[] copies = new double[size];
    for (int portion : splits.training(split)) {
      copies[rows[portion]] += counts[portion];
    }
    return copies;
  }

  /** By the normal approximation, once that is close. */
  private static double binomial(double trials, double chance, SplittableRandom random) {
    double variance = trials * chance * (1 - chance);
    if (chance == 1 || variance > 10) {
      return Math.max(
          0,
          Math.min(
              trials, Math.rint(trials * chance + Math.sqrt(variance) * random.nextGaussian())));
    }
    return (double) random.doubles((long) trials).filter(draw -> draw < chance).count();
  }
}
