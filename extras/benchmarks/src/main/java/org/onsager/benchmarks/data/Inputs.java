package org.onsager.benchmarks.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.DenseMatrix;

/**
 * What every program is given for one task.
 *
 * @param numbers the values of λ, or a size
 */
public record Inputs(Optional<Samples> training, Optional<Samples> test, double[] numbers) {
  public static Inputs of(double... numbers) {
    return new Inputs(Optional.empty(), Optional.empty(), numbers);
  }

  public static Inputs of(Samples training, double... numbers) {
    return new Inputs(Optional.of(training), Optional.empty(), numbers);
  }

  /** Writes the files {@code numbers}, {@code training} and {@code test}. */
  public void writeTo(Path folder) throws IOException {
    Doubles.write(folder.resolve("numbers"), Stream.of(numbers));
    if (training.isPresent()) {
      SamplesFile.write(folder.resolve("training"), training.get());
    }
    if (test.isPresent()) {
      SamplesFile.write(folder.resolve("test"), test.get());
    }
  }

  /** The size of the matrix, if this is a dense linear fit. A kernel fit has test rows. */
  public OptionalDouble denseBytes() {
    return training.stream()
        .map(Samples::features)
        .filter(features -> features instanceof DenseMatrix && test.isEmpty())
        .mapToDouble(features -> (double) Double.BYTES * features.storedEntries())
        .findFirst();
  }
}
