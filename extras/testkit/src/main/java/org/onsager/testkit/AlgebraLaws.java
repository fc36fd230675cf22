package org.onsager.testkit;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** The laws of a back end: every operation agrees with plain loops, and leaves its inputs alone. */
record AlgebraLaws(LinearAlgebra algebra) {
  /** A matrix that is not wide, and vectors to go with it. */
  private record Sample(
      double[][] a, double[] x, double[] r, double[] rowWeights, double[] columnWeights) {}

  private record Shape(int rows, int columns, long seed) {
    /** Ragged sizes, since blocked and vectorised code goes wrong at its edges. */
    static List<Shape> drawAll(RandomGenerator random) {
      return IntStream.of(1, 2, 3, 7, random.nextInt(8, 40), random.nextInt(65, 100))
          .mapToObj(
              columns ->
                  new Shape(
                      columns == 1 ? 1 : 2 * columns + random.nextInt(9),
                      columns,
                      random.nextLong()))
          .toList();
    }

    Sample sample() {
      RandomGenerator random = new SplittableRandom(seed);
      return new Sample(
          matrix(columns, j -> Vectors.gaussian(rows, random)),
          Vectors.gaussian(columns, random),
          Vectors.gaussian(rows, random),
          Vectors.of(rows, i -> i == 1 ? 0 : random.nextDouble(2)),
          Vectors.of(columns, j -> j == 1 ? 0 : random.nextDouble(2)));
    }
  }

  List<Law> all() {
    return List.of(
        law("vector kernels", this::vectorKernels),
        law("matrix times vector", this::timesVector),
        law("matrix products", this::products),
        law("symmetric product", this::symmetricProduct),
        law("cholesky", this::cholesky),
        law("squared distances", this::squaredDistances),
        law("inverse diagonal", this::inverseDiagonal),
        law("eigensystem", this::eigensystem),
        law("orthonormalize", this::orthonormalize),
        law(
            "serial gives the same bits",
            s ->
                Expect.that(
                    Arrays.deepEquals(bulk(algebra, s), bulk(algebra.serial(), s)),
                    "the serial back end rounds differently")),
        law("each task once", this::runsEachTask));
  }

  private static Law law(String name, Consumer<Sample> property) {
    return Law.forEach(
        name,
        Shape::drawAll,
        shape -> {
          Sample sample = shape.sample();
          property.accept(sample);
          Expect.that(
              Arrays.deepEquals(arrays(sample), arrays(shape.sample())), "it changed an input");
        });
  }

  private static Object[] arrays(Sample s) {
    return new Object[] {s.a(), s.x(), s.r(), s.rowWeights(), s.columnWeights()};
  }

  private void vectorKernels(Sample s) {
    double[] a = s.a()[0];
    int part = a.length * 2 / 3;
    Expect.same("dot", algebra.dot(a, s.r()), dot(a, s.r()));
    Expect.same(
        "dot over a part",
        algebra.dot(a, s.r(), part),
        dot(Arrays.copyOf(a, part), Arrays.copyOf(s.r(), part)));
    double[] target = s.r().clone();
    algebra.addScaled(3, a, target, part);
    Expect.same(
        "addScaled over a part",
        target,
        Vectors.of(a.length, i -> s.r()[i] + (i < part ? 3 * a[i] : 0)));
    target = s.r().clone();
    algebra.addScaled(3, a, target);
    Expect.same("addScaled", target, Vectors.plus(s.r(), 3, a));
    target = s.r().clone();
    algebra.addProduct(3, a, s.rowWeights(), target);
    Expect.same("addProduct", target, Vectors.plus(s.r(), 3, Vectors.product(a, s.rowWeights())));
    for (double scale : new double[] {1, 1000}) {
      double[] powers = Vectors.scaled(scale, a);
      algebra.exp(powers);
      for (int i = 0; i < a.length; i++) {
        Expect.same("exp(" + scale * a[i] + ")", powers[i], Math.exp(scale * a[i]));
      }
    }
  }

  private void timesVector(Sample s) {
    double[] image = Vectors.filled(s.r().length, Double.NaN);
    algebra.times(s.a(), s.x(), image);
    Expect.same("times", image, cross(transposed(s.a()), new double[][] {s.x()})[0]);
    double[] back = Vectors.filled(s.x().length, Double.NaN);
    algebra.transposeTimes(s.a(), s.r(), back);
    Expect.same("transposeTimes", back, cross(s.a(), new double[][] {s.r()})[0]);
  }

  private void products(Sample s) {
    double[][] rows = transposed(s.a());
    expectSame(
        "gram", algebra.gram(s.a(), s.rowWeights()), cross(s.a(), weighted(s.a(), s.rowWeights())));
    expectSame(
        "rowGram",
        algebra.rowGram(s.a(), s.columnWeights()),
        cross(rows, weighted(rows, s.columnWeights())));
    double[][] tall = {s.r(), s.rowWeights()};
    expectSame("cross", algebra.cross(s.a(), tall), cross(s.a(), tall));
    double[][] right = {s.x(), s.columnWeights()};
    expectSame("product", algebra.product(s.a(), right), cross(rows, right));
  }

  private void symmetricProduct(Sample s) {
    double[][] square = cross(s.a(), s.a());
    double[][] lower = lowerTriangle(square);
    double[][] right = {s.x(), s.columnWeights(), square[0].clone()};
    double[][] product = algebra.symmetricProduct(lower, right);
    expectSame("symmetricProduct", product, cross(square, right));
    Expect.that(Arrays.deepEquals(lower, lowerTriangle(square)), "it changed the triangle");
    double[][] padded =
        matrix(
            square.length, i -> Vectors.of(square.length, j -> j <= i ? square[i][j] : Double.NaN));
    expectSame(
        "symmetricProduct with NaN above the diagonal",
        algebra.symmetricProduct(padded, right),
        product);
    for (int j = 0; j < right.length; j++) {
      Expect.that(
          Arrays.equals(product[j], algebra.symmetricProduct(lower, new double[][] {right[j]})[0]),
          "column {} rounds differently on its own",
          j);
    }
  }

  /** The point centre + L·a lies at the squared distance ‖a‖², so no solve is needed to check. */
  private void squaredDistances(Sample s) {
    double[][] rows = transposed(s.a());
    double[][] lower = factor(s);
    double[][] points =
        matrix(
            lower.length,
            j ->
                Vectors.of(
                    rows.length, i -> s.x()[j] + dot(lower[j], Arrays.copyOf(rows[i], j + 1))));
    double[][] given = matrix(points.length, j -> points[j].clone());
    Expect.same(
        "squaredDistances",
        algebra.squaredDistances(given, s.x(), lower),
        Vectors.of(rows.length, i -> dot(rows[i], rows[i])));
    Expect.that(
        Arrays.deepEquals(given, points) && Arrays.deepEquals(lower, factor(s)),
        "it changed the points or the factor");
  }

  /** An entry of it is the squared distance of a unit vector. */
  private void inverseDiagonal(Sample s) {
    double[][] lower = factor(s);
    Expect.same(
        "inverseDiagonal",
        algebra.inverseDiagonal(lower),
        algebra.squaredDistances(
            matrix(lower.length, j -> Vectors.unit(lower.length, j)),
            new double[lower.length],
            lower));
  }

  /** A well-conditioned lower triangle with a positive diagonal. */
  private static double[][] factor(Sample s) {
    return matrix(
        s.a().length,
        i ->
            Vectors.of(i + 1, j -> j == i ? 1 + s.columnWeights()[i] : s.a()[i][j] / s.a().length));
  }

  private static double[][] lowerTriangle(double[][] square) {
    return matrix(square.length, i -> Arrays.copyOf(square[i], i + 1));
  }

  private void cholesky(Sample s) {
    double[][] gram = cross(s.a(), s.a());
    double[][] factor =
        algebra
            .cholesky(gram)
            .orElseThrow(() -> new AssertionError("it refuses a positive definite matrix"));
    Expect.that(
        IntStream.range(0, gram.length).allMatch(i -> factor[i].length == i + 1),
        "row i of the factor does not have i + 1 entries");
    double[][] rows = matrix(gram.length, i -> Arrays.copyOf(factor[i], gram.length));
    expectSame("the matrix after factoring", gram, cross(s.a(), s.a()));
    expectSame("L Lᵀ", cross(rows, rows), gram);
    gram[gram.length - 1][gram.length - 1] = -1;
    Expect.that(
        algebra.cholesky(gram).isEmpty(), "it factors a matrix that is not positive definite");
  }

  private void eigensystem(Sample s) {
    double[][] gram = cross(s.a(), s.a());
    Eigensystem system = algebra.eigensystem(gram);
    Expect.same("eigenvalues", algebra.eigenvalues(gram), system.values());
    expectSame("the matrix after factoring", gram, cross(s.a(), s.a()));
    Expect.same(
        "the order of the eigenvalues",
        system.values(),
        Arrays.stream(system.values()).sorted().toArray());
    expectSame("VᵀV", cross(system.vectors(), system.vectors()), identity(gram.length));
    expectSame(
        "A V",
        cross(gram, system.vectors()),
        matrix(gram.length, k -> Vectors.scaled(system.values()[k], system.vectors()[k])));
  }

  private void orthonormalize(Sample s) {
    double[][] q = algebra.orthonormalize(s.a());
    expectSame("QᵀQ", cross(q, q), identity(s.a().length));
    double[][] r = cross(q, s.a());
    double[][] upper =
        matrix(
            r.length,
            j -> Vectors.of(r.length, i -> i < j ? r[j][i] : i == j ? Math.abs(r[j][i]) : 0));
    expectSame(
        "Q R, for a triangular R with a positive diagonal,", cross(transposed(q), upper), s.a());
  }

  private void runsEachTask(Sample s) {
    AtomicIntegerArray runs = new AtomicIntegerArray(s.x().length - 1);
    algebra.forEach(runs.length(), runs::incrementAndGet);
    Expect.that(
        IntStream.range(0, runs.length()).allMatch(k -> runs.get(k) == 1),
        "when forEach returns, the tasks have run {} times",
        runs);
  }

  private static Object[] bulk(LinearAlgebra algebra, Sample s) {
    double[][] gram = algebra.gram(s.a(), s.rowWeights());
    return new Object[] {
      gram,
      algebra.dot(s.r(), s.rowWeights()),
      algebra.cross(s.a(), s.a()),
      algebra.symmetricProduct(gram, new double[][] {s.x(), s.columnWeights()}),
      algebra.squaredDistances(s.a(), s.x(), factor(s)),
      algebra.eigenvalues(gram),
      algebra.orthonormalize(s.a())
    };
  }

  private static void expectSame(String what, double[][] actual, double[][] expected) {
    Expect.that(
        actual.length == expected.length,
        "{} has {} columns, not {}",
        what,
        actual.length,
        expected.length);
    for (int j = 0; j < expected.length; j++) {
      Expect.same("column " + j + " of " + what, actual[j], expected[j]);
    }
  }

  private static double dot(double[] a, double[] b) {
    return Vectors.sum(Vectors.product(a, b));
  }

  private static double[][] cross(double[][] left, double[][] right) {
    return matrix(right.length, j -> Vectors.of(left.length, i -> dot(left[i], right[j])));
  }

  private static double[][] transposed(double[][] a) {
    return matrix(a[0].length, i -> Vectors.of(a.length, j -> a[j][i]));
  }

  private static double[][] weighted(double[][] a, double[] weights) {
    return matrix(a.length, j -> Vectors.product(a[j], weights));
  }

  private static double[][] identity(int size) {
    return matrix(size, j -> Vectors.unit(size, j));
  }

  private static double[][] matrix(int columns, IntFunction<double[]> column) {
    return IntStream.range(0, columns).mapToObj(column).toArray(double[][]::new);
  }
}
