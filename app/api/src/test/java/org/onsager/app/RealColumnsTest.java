package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.app.simulation.Estimate;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Teacher;

/**
 * The theory of correlated columns beside refits on real rows. The columns are standardised, a
 * teacher labels every row, and each refit is judged on the rows that it did not see. With
 * -Donsager.table it prints the manual's table.
 */
@Tag("slow")
class RealColumnsTest extends TableFixture {
  private static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.portable());
  private static final boolean TABLE = System.getProperty("onsager.table") != null;

  @ParameterizedTest
  @CsvSource({"dna.csv.gz, true", "wdbc.csv, false"})
  void ridgeFollowsTheTheoryOnLightTailedRows(String name, boolean lightTailed) throws IOException {
    double[][] rows = inputs(ReferenceRow.dataSet(name));
    Path file =
        file(
            "rows.csv",
            Arrays.stream(rows)
                .map(row -> Arrays.toString(row).replaceAll("[\\[\\] ]", ""))
                .collect(Collectors.joining("|")));
    List<String> students =
        List.of(
            "squared ridge linear:variance=0.1 gaussian",
            "logistic ridge sign gaussian",
            "squared lasso linear:variance=0.1 gauss-bernoulli:density=0.2");
    for (String student : students.subList(0, TABLE ? 3 : 1)) {
      for (double alpha : TABLE ? new double[] {0.5, 2} : new double[] {0.5}) {
        String[] parts = student.split(" ", -1);
        double predicted = theory(parts, "correlated:file=" + file, alpha);
        double white = theory(parts, "gaussian", alpha);
        SplittableRandom random = new SplittableRandom(1);
        Estimate measured =
            Estimate.of(Vectors.of(TABLE ? 400 : 30, trial -> refit(rows, parts, alpha, random)));
        double error = measured.standardError().orElseThrow();
        if (TABLE) {
          System.out.printf(
              "| %s | %s | %s | %.3f ± %.3f | %.3f | %.3f |%n",
              name, student, alpha, measured.mean(), error, predicted, white);
        }
        if (parts[1].equals("ridge")) {
          assertThat(Math.abs(predicted - measured.mean()))
              .isLessThan(
                  lightTailed ? 4 * error + 0.02 * predicted : Math.abs(white - measured.mean()));
        }
      }
    }
  }

  private static double theory(String[] parts, String ensemble, double alpha) {
    return ONSAGER
        .theory()
        .loss(Spec.parse(parts[0]))
        .penalty(Spec.parse(parts[1]))
        .teacher(Spec.parse(parts[2]))
        .prior(Spec.parse(parts[3]))
        .ensemble(Spec.parse(ensemble))
        .alpha(alpha)
        .lambda(0.1)
        .run()
        .single()
        .get(Observable.TEST_ERROR);
  }

  /** Every column but the last, standardised and divided by √N. */
  private static double[][] inputs(Path file) throws IOException {
    try (InputStream bytes =
        file.toString().endsWith(".gz")
            ? new GZIPInputStream(Files.newInputStream(file))
            : Files.newInputStream(file)) {
      double[][] rows =
          new String(bytes.readAllBytes(), StandardCharsets.UTF_8)
              .lines()
              .skip(1)
              .map(
                  line ->
                      Arrays.stream(line.substring(0, line.lastIndexOf(',')).split(","))
                          .mapToDouble(Double::parseDouble)
                          .toArray())
              .toArray(double[][]::new);
      ColumnMoments[] moments =
          ColumnMoments.of(
              DenseMatrix.ofRows(rows),
              Vectors.filled(rows.length, 1.0 / rows.length),
              CONTEXT.algebra());
      return Arrays.stream(rows)
          .map(
              row ->
                  Vectors.of(
                      row.length,
                      j ->
                          (row[j] - moments[j].mean())
                              / (moments[j].deviation() * Math.sqrt(row.length))))
          .toArray(double[][]::new);
    }
  }

  private static double refit(
      double[][] rows, String[] parts, double alpha, SplittableRandom random) {
    Teacher teacher = CONTEXT.create(Teacher.KIND, parts[2]);
    Matrix matrix = DenseMatrix.ofRows(rows);
    double[] truths =
        matrix.times(
            CONTEXT.create(Prior.KIND, parts[3]).draw(matrix.columns(), random), CONTEXT.algebra());
    double[] labels = Vectors.of(rows.length, i -> teacher.draw(truths[i], random));
    int[] seen =
        random
            .ints(0, rows.length)
            .distinct()
            .limit(Math.round(alpha * matrix.columns()))
            .sorted()
            .toArray();
    Problem problem =
        Problem.of(
            matrix.selectRows(seen),
            Vectors.select(labels, seen),
            CONTEXT.create(Loss.KIND, parts[0]),
            CONTEXT.create(Regularizer.KIND, parts[1]));
    double[] fitted =
        matrix.times(
            CONTEXT
                .create(Solver.KIND, "auto")
                .solve(problem, 0.1, Control.DEFAULT)
                .optimum()
                .coefficients(),
            CONTEXT.algebra());
    return IntStream.range(0, rows.length)
        .filter(i -> Arrays.binarySearch(seen, i) < 0)
        .mapToDouble(
            i ->
                teacher.labels() == LabelDomain.BINARY
                    ? (fitted[i] * labels[i] > 0 ? 0 : 1)
                    : Math.pow(fitted[i] - labels[i], 2))
        .average()
        .orElseThrow();
  }
}
