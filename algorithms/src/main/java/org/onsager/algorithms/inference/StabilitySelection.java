package org.onsager.algorithms.inference;

import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Function;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.Memory;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * How often refits on halves of the rows select each column.
 *
 * @param shares by column, of the refits that had an answer
 * @param answered how many had one
 */
public record StabilitySelection(double[] shares, int answered) {
  /**
   * Refits so many halves, side by side where the memory allows. The result does not depend on the
   * threads.
   *
   * @param selected the columns that the fit of a half uses; empty if it has no answer
   */
  public static StabilitySelection of(
      HalfSamples halves,
      int count,
      long seed,
      Function<Samples, Optional<int[]>> selected,
      LinearAlgebra algebra) {
    Matrix features = halves.features();
    AtomicIntegerArray votes = new AtomicIntegerArray(features.columns());
    AtomicInteger answered = new AtomicInteger();
    // The data may stand twice already, and each half at work copies half of them twice more.
    boolean parallel =
        Memory.fits(
            12.0 * features.storedEntries() * (2 + Runtime.getRuntime().availableProcessors()));
    (parallel ? algebra : algebra.serial())
        .forEach(
            count,
            index ->
                selected
                    .apply(halves.draw(index, seed))
                    .ifPresent(
                        columns -> {
                          Arrays.stream(columns).forEach(votes::incrementAndGet);
                          answered.incrementAndGet();
                        }));
    return new StabilitySelection(
        Vectors.of(votes.length(), j -> (double) votes.get(j) / Math.max(1, answered.get())),
        answered.get());
  }
}
