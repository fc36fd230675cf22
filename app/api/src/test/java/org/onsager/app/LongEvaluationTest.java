package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.DataFile;
import org.onsager.app.result.Evaluation;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.plugin.Spec;

/** A long file is evaluated in batches, and rows in memory all at once. */
class LongEvaluationTest {
  private static final int ROWS = 140_000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"poisson", "logistic", "multinomial"})
  @Tag("slow")
  void batchesGiveTheFiguresOfAllRowsAtOnce(String loss) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    double[] x = new double[ROWS];
    double[] y = new double[ROWS];
    double[] weights = new double[ROWS];
    StringBuilder text = new StringBuilder("x,w,y\n");
    Path training = folder.resolve("training.csv");
    for (int i = 0; i < ROWS; i++) {
      // The rows drift, so that batches differ; and their scores tie, within and across batches.
      x[i] = (random.nextInt(2000) + i / 100) / 1000.0;
      int label = (int) (x[i] * random.nextDouble() * 2);
      y[i] = Math.min(label, loss.equals("logistic") ? 1 : loss.equals("poisson") ? label : 2);
      weights[i] = random.nextInt(4) * (i < ROWS / 2 ? 1 : 0.3);
      text.append(x[i]).append(',').append(weights[i]).append(',').append((int) y[i]).append('\n');
      if (i == 300) {
        Files.writeString(training, text);
      }
    }
    Model model =
        Onsager.create()
            .fit(training)
            .target("y")
            .weights("w")
            .loss(Spec.of(loss))
            .lambda(0.01)
            .run()
            .model();
    EvaluationReport report =
        model.report(DataFile.of(Files.writeString(folder.resolve("long.csv"), text)));
    Evaluation whole =
        model.evaluate(new Samples(DenseMatrix.wrapColumns(ROWS, x), y, weights, new double[ROWS]));
    assertThat(report.evaluation())
        .usingRecursiveComparison()
        .ignoringFields("notices")
        .withEqualsForType(LongEvaluationTest::close, Double.class)
        .withEqualsForType((a, b) -> close(a.orElse(-1), b.orElse(-1)), OptionalDouble.class)
        .isEqualTo(whole);
    assertThat(report.evaluation().metrics().keySet())
        .containsExactlyElementsOf(whole.metrics().keySet());
    assertThat(report.html()).contains(String.format(Locale.ROOT, "%,d rows", whole.rows()));
  }

  private static boolean close(double a, double b) {
    return Math.abs(a - b) <= 1e-10 * (1 + Math.abs(b));
  }
}
