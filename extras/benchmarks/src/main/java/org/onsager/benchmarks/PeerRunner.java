package org.onsager.benchmarks;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.Matrix;

/**
 * Runs a peer's script on the same numbers. They travel as big-endian doubles: in go n, p, the
 * count of λ, the λ, y and the columns; out come the seconds, then each model's intercept and
 * coefficients.
 *
 * @param environment a conda environment with scikit-learn and glmnet
 * @param scripts the folder of the two scripts
 */
record PeerRunner(Path environment, Path scripts) {
  Attempt run(String method, Samples samples, double... lambdas) {
    try {
      Path exchange = Files.createTempFile("onsager-benchmark", ".bin");
      try {
        write(exchange, samples, lambdas);
        boolean inR = method.contains("glmnet");
        int status =
            new ProcessBuilder(
                    environment.resolve(inR ? "bin/Rscript" : "bin/python").toString(),
                    scripts.resolve(inR ? "with_glmnet.R" : "with_sklearn.py").toString(),
                    method,
                    exchange.toString())
                .inheritIO()
                .start()
                .waitFor();
        if (status != 0) {
          throw new IllegalStateException(
              "The peer " + method + " failed with status " + status + ".");
        }
        return read(exchange, samples.features().columns());
      } finally {
        Files.delete(exchange);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private static void write(Path file, Samples samples, double[] lambdas) throws IOException {
    Matrix features = samples.features();
    List<double[]> blocks =
        new ArrayList<>(
            List.of(
                new double[] {features.rows(), features.columns(), lambdas.length},
                lambdas,
                samples.labels()));
    IntStream.range(0, features.columns()).mapToObj(features::column).forEach(blocks::add);
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (double[] block : blocks) {
        for (double value : block) {
          out.writeDouble(value);
        }
      }
    }
  }

  private static Attempt read(Path file, int columns) throws IOException {
    DoubleBuffer numbers = ByteBuffer.wrap(Files.readAllBytes(file)).asDoubleBuffer();
    double seconds = numbers.get();
    List<LinearModel> models = new ArrayList<>();
    while (numbers.hasRemaining()) {
      double intercept = numbers.get();
      double[] coefficients = new double[columns];
      numbers.get(coefficients);
      models.add(new LinearModel(coefficients, intercept));
    }
    return new Attempt(seconds, models);
  }
}
