package org.onsager.testkit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.scorer.expression.KernelFormula;

/** The laws of a kernel, on clouds of points to which it has been adapted. */
record KernelLaws(Kernel kernel, Context context) {
  private static final int TRIALS = 40;
  private static final int POINTS = 16;

  /** The bulk route may expand a squared distance, and so loses a few digits. */
  private static final double SLACK = 1e-9;

  /** The last point repeats the first, and the one before lies very near it. */
  private record Cloud(double[][] points) {
    static Cloud draw(RandomGenerator random) {
      int columns = random.nextInt(1, 7);
      double scale = Math.pow(10, random.nextDouble(-1, 1));
      double[][] points = new double[POINTS][];
      Arrays.setAll(points, i -> Vectors.scaled(scale, Vectors.gaussian(columns, random)));
      points[POINTS - 1] = points[0].clone();
      points[POINTS - 2] = Vectors.plus(points[0], 1e-7, points[1]);
      return new Cloud(points);
    }

    double[][] copy() {
      return Arrays.stream(points).map(double[]::clone).toArray(double[][]::new);
    }

    double[][] gram(Kernel kernel) {
      return Arrays.stream(copy())
          .map(a -> Vectors.of(POINTS, j -> kernel.value(a, points[j].clone())))
          .toArray(double[][]::new);
    }

    @Override
    public String toString() {
      return "the points " + Arrays.deepToString(points);
    }
  }

  List<Law> all() {
    return List.of(
        law("symmetry", this::isSymmetric),
        law("positive semi-definite", this::isPositive),
        law("bulk equals scalar", this::bulkEqualsScalar),
        law("formula", KernelLaws::isItsFormula),
        law("adaptation", this::adaptsOnce),
        law(
            "specification",
            (adapted, cloud) ->
                expectSame(
                    "the rebuilt value",
                    cloud.gram(
                        Expect.rebuilt(Kernel.KIND, kernel, context).adaptedTo(cloud.copy())),
                    cloud.gram(adapted))));
  }

  private static void isItsFormula(Kernel adapted, Cloud cloud) {
    double[][] points = cloud.copy();
    double[] values = cloud.gram(adapted)[0];
    Optional<KernelFormula> formula = adapted.formula(points[0].length);
    for (int j = 0; j < POINTS && formula.isPresent(); j++) {
      double declared = formula.get().value(points[0], points[j]);
      Expect.that(
          Math.abs(declared - values[j]) <= SLACK * Vectors.largest(values),
          "the formula gives {}, and the value is {}",
          declared,
          values[j]);
    }
  }

  private Law law(String name, BiConsumer<Kernel, Cloud> property) {
    return Law.forAll(
        name, TRIALS, Cloud::draw, cloud -> property.accept(kernel.adaptedTo(cloud.copy()), cloud));
  }

  private void isSymmetric(Kernel adapted, Cloud cloud) {
    double[][] gram = cloud.gram(adapted);
    double[][] transposed = new double[POINTS][];
    Arrays.setAll(transposed, i -> Vectors.of(POINTS, j -> gram[j][i]));
    expectSame("the value with its arguments swapped", transposed, gram);
  }

  private void isPositive(Kernel adapted, Cloud cloud) {
    double[] eigenvalues = LinearAlgebra.portable().eigenvalues(cloud.gram(adapted));
    double least = Arrays.stream(eigenvalues).min().orElseThrow();
    Expect.that(
        least >= -SLACK * Vectors.largest(eigenvalues), "its matrix has the eigenvalue {}", least);
  }

  /**
   * All rows are taken before any is compared, which shows up an array that is handed out twice.
   */
  private void bulkEqualsScalar(Kernel adapted, Cloud cloud) {
    double[][] points = cloud.copy();
    double[][] others = cloud.copy();
    double[][] rows =
        Arrays.stream(others)
            .map(adapted.against(points, context.algebra()))
            .toArray(double[][]::new);
    expectSame("the bulk value", rows, cloud.gram(adapted));
    Expect.that(
        Arrays.deepEquals(points, cloud.points()) && Arrays.deepEquals(others, cloud.points()),
        "it changed its points");
  }

  /**
   * A model file holds only the adapted kernel's specification, so that must leave nothing to the
   * data.
   */
  private void adaptsOnce(Kernel adapted, Cloud cloud) {
    double[][] sample = cloud.copy();
    Expect.that(
        kernel.adaptedTo(sample).spec().equals(adapted.spec())
            && Arrays.deepEquals(sample, cloud.points()),
        "adapting changes the sample, or gives another kernel each time");
    double[][] wider =
        Arrays.stream(sample).map(point -> Vectors.scaled(7, point)).toArray(double[][]::new);
    expectSame(
        "the value after adapting again",
        cloud.gram(adapted.adaptedTo(wider)),
        cloud.gram(adapted));
    expectSame(
        "the value of '" + adapted.spec() + "', rebuilt,",
        cloud.gram(Expect.rebuilt(Kernel.KIND, adapted, context)),
        cloud.gram(adapted));
  }

  private static void expectSame(String what, double[][] actual, double[][] expected) {
    for (int i = 0; i < POINTS; i++) {
      Expect.that(
          actual[i].length == POINTS, "it gives {} values for {} points", actual[i].length, POINTS);
      for (int j = 0; j < POINTS; j++) {
        double scale =
            Math.sqrt(Math.abs(expected[i][i])) * Math.sqrt(Math.abs(expected[j][j]))
                + Math.abs(expected[i][j]);
        Expect.that(
            Math.abs(actual[i][j] - expected[i][j]) <= SLACK * scale,
            "{} at points {} and {} is {}, not {}",
            what,
            i,
            j,
            actual[i][j],
            expected[i][j]);
      }
    }
  }
}
