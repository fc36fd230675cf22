package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.regularizers.FusedLasso;
import org.onsager.regularizers.Slope;
import tools.jackson.databind.JsonNode;

/** The fused lasso and SLOPE, with no group named. */
class TiedPenaltiesFitTest extends CommandFixture {
  /** Orthonormal columns, on which least squares has the slopes 3, 1 and 2. */
  private static final String CUBE = "a,b,c,y|1,1,1,6|1,-1,-1,0|-1,1,-1,-4|-1,-1,1,-2";

  /** The normal quantiles at 0.95, 0.9 and 0.85, from SciPy: the weights at a rate of 0.3. */
  private static final double[] WEIGHTS = {
    1.6448536269514722, 1.2815515655446004, 1.0364333894937898
  };

  private static final int ROWS = 60;
  private static final int COLUMNS = 12;

  /** Each row ends with its label. The columns are correlated, and their mean is far from 0. */
  private static final double[][] TABLE = table();

  private static double[][] table() {
    SplittableRandom random = new SplittableRandom(5);
    double[][] table = new double[ROWS][COLUMNS + 1];
    for (double[] row : table) {
      double common = 1 + random.nextGaussian();
      row[COLUMNS] = 2 * random.nextGaussian();
      for (int j = 0; j < COLUMNS; j++) {
        row[j] = common + random.nextGaussian();
        row[COLUMNS] += (j < 4 ? 1 : j < 8 ? 0 : 2) * row[j];
      }
    }
    return table;
  }

  private static String data() {
    return rows(
        IntStream.range(0, COLUMNS).mapToObj(j -> "x" + j + ",").collect(Collectors.joining())
            + "y",
        ROWS,
        i -> Arrays.stream(TABLE[i]).mapToObj(Double::toString).collect(Collectors.joining(",")));
  }

  private static double[] slopes(Run fit) {
    return Vectors.of(COLUMNS, j -> fit.coefficient("x" + j));
  }

  /** Minus the gradient of the mean loss, with the best intercept. */
  private static double[] push(double[] slopes) {
    double[] residuals =
        Vectors.of(ROWS, i -> TABLE[i][COLUMNS] - Vectors.sum(Vectors.product(slopes, TABLE[i])));
    double mean = Vectors.mean(residuals);
    return Vectors.of(
        COLUMNS, j -> Vectors.mean(Vectors.of(ROWS, i -> TABLE[i][j] * (residuals[i] - mean))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fused-lasso:l1-ratio=0", "fused-lasso", "slope"})
  void theOptimumIsThatOfPlainProximalSteps(String name) {
    BlockRegularizer penalty =
        name.equals("slope") ? new Slope(0.1) : new FusedLasso(name.endsWith("0") ? 0 : 0.5);
    double[] x = new double[COLUMNS];
    for (int step = 0; step < 1500; step++) {
      x = penalty.prox(Vectors.plus(x, 0.08, push(x)), 0.08 * 0.4);
    }
    assertThat(slopes(fit(data(), "--no-standardize --lambda 0.4 --penalty " + name)))
        .containsExactly(x, within(1e-6));
  }

  @Test
  void orthonormalColumnsHaveTheClosedForms() {
    Run fused = fit(CUBE, "--penalty fused-lasso --lambda 1");
    assertThat(fused.err()).doesNotContain("--group");
    // Fusing gives 2.5, 1.75 and 1.75, and the lasso takes 0.5 off each.
    assertThat(fused.coefficient("a")).isCloseTo(2, CLOSE);
    assertThat(fused.coefficient("b")).isCloseTo(1.25, CLOSE).isEqualTo(fused.coefficient("c"));
    Run slope = fit(CUBE, "--penalty slope:fdr=0.3 --lambda 0.5");
    assertThat(slope.coefficient("a")).isCloseTo(3 - WEIGHTS[0] / 2, CLOSE);
    assertThat(slope.coefficient("c")).isCloseTo(2 - WEIGHTS[1] / 2, CLOSE);
    assertThat(slope.coefficient("b")).isCloseTo(1 - WEIGHTS[2] / 2, CLOSE);
    assertThat(fit(CUBE, "--penalty fused-lasso --lambda 1 --group a,b").coefficient("c"))
        .isCloseTo(1.5, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fused-lasso", "slope"})
  void weightsAreRepeatedRowsAndSparseRowsAreDenseOnes(String name) {
    String flags = " --loss poisson --lambda 0.05 --penalty " + name;
    Run repeated = fit("a,b,c,y|1,0,2,5|1,0,2,5|0,3,0,1|2,1,0,4|0,0,1,2|0,0,1,2|1,2,0,0", flags);
    Run weighted =
        fit("a,b,c,w,y|1,0,2,2,5|0,3,0,1,1|2,1,0,1,4|0,0,1,2,2|1,2,0,1,0", "--weights w" + flags);
    Run sparse =
        fit(file("rows.svm", "5 1:1 3:2|5 1:1 3:2|1 2:3|4 1:2 2:1|2 3:1|2 3:1|0 1:1 2:2"), flags);
    for (int j = 0; j < 3; j++) {
      String column = "abc".substring(j, j + 1);
      assertThat(weighted.coefficient(column)).isCloseTo(repeated.coefficient(column), CLOSE);
      assertThat(sparse.coefficient("" + (j + 1))).isCloseTo(repeated.coefficient(column), CLOSE);
    }
  }

  @Test
  void eachTargetHasASequenceOfItsOwn() {
    // The second target is minus the first, so a jump from one to the other would not be 0.
    String data = "a,b,c,y,z|1,1,1,6,-6|1,-1,-1,0,0|-1,1,-1,-4,4|-1,-1,1,-2,2";
    Run fit = fit(data, "--target z --penalty fused-lasso:l1-ratio=0 --lambda 100");
    assertThat(
            fit.json().findValues("a").stream()
                .filter(JsonNode::isNumber)
                .mapToDouble(JsonNode::doubleValue)
                .toArray())
        .containsExactly(new double[] {2, -2}, CLOSE);
  }

  @Test
  void theSequencePassesOverCategoriesAndMarksOfMissingCells() {
    String data =
        rows(
            "a,kind,b,y",
            40,
            i ->
                (i == 3 ? "" : i % 5)
                    + ","
                    + (i % 2 == 0 ? "p" : "q")
                    + ","
                    + i % 7
                    + ","
                    + (i % 5 + 2 * (i % 7) + 9 * (i % 2)));
    Run fit = fit(data, "--penalty fused-lasso:l1-ratio=0 --lambda 1000 --no-standardize");
    assertThat(fit.coefficient("a")).isEqualTo(fit.coefficient("b")).isBetween(1.0, 2.0);
    assertThat(fit.coefficient("kind=p")).isNotEqualTo(fit.coefficient("a"));
  }

  @Test
  void thePathStartsAtTheLeastLambdaThatLeavesNothingToPenalise() throws IOException {
    assertThat(top(CUBE, "slope:fdr=0.3")).isCloseTo(3 / WEIGHTS[0], withinPercentage(1e-6));
    // All three leave 0 together, or the first alone does: max(6/1.5, 3/1).
    assertThat(top(CUBE, "fused-lasso")).isCloseTo(4, withinPercentage(1e-6));
    // Under jumps alone, it is the largest running sum of the gradient at the best common slope.
    double[] zero = push(new double[COLUMNS]);
    double[] change = Vectors.plus(zero, -1, push(Vectors.filled(COLUMNS, 1)));
    double[] sums = Vectors.plus(zero, -Vectors.sum(zero) / Vectors.sum(change), change);
    Arrays.parallelPrefix(sums, Double::sum);
    assertThat(top(data(), "fused-lasso:l1-ratio=0 --no-standardize"))
        .isCloseTo(Vectors.largest(sums), withinPercentage(1e-4));
  }

  private double top(String data, String penalty) throws IOException {
    Path path = folder.resolve("path.csv");
    fit(data, "--tune alo --penalty " + penalty + " --path " + path).succeeded();
    List<String> lines = Files.readAllLines(path);
    int column = List.of(lines.get(0).split(",", -1)).indexOf("lambda");
    return Double.parseDouble(lines.get(1).split(",", -1)[column]);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fused-lasso:l1-ratio=0", "fused-lasso", "slope"})
  void leaveOneOutIsNearTrueRefits(String penalty) {
    String flags = "--no-standardize --lambda 0.5 --penalty " + penalty;
    assertThat(risk(fit(data(), flags + " --tune alo")))
        .isCloseTo(risk(fit(data(), flags + " --tune cv --folds " + ROWS)), withinPercentage(5));
  }

  @Test
  void slopeIsTunedByFolds() {
    assertThat(fit(data(), "--penalty slope --lambda 0.1,1").json().at("/risk/method").asString())
        .isEqualTo("cv");
  }

  private static double risk(Run fit) {
    return fit.json().required("risk").required("value").doubleValue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"fused-lasso", "slope"})
  void whatCannotBeDoneIsRefusedByName(String name) {
    String penalty = " --lambda 1 --penalty " + name;
    fit(CUBE, "--lower 0" + penalty).refused(name, "bounds");
    fit(CUBE, "--adaptive" + penalty).refused(name, "--adaptive");
    fit(CUBE, "--penalty-factor b=2" + penalty).refused(name, "penalty factor");
    fit(CUBE, "--loss quantile" + penalty).refused(name, "differentiable");
    run("theory --alpha 1" + penalty).refused(name, "theory");
  }
}
