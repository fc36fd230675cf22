package org.onsager.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Operator;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Spectrum;

/** The laws of an ensemble: the theory's spectrum is that of the matrices that are drawn. */
record EnsembleLaws(Ensemble ensemble, Context context) {
  /** The shorter side. Averages over a spectrum are then within about 1% of their limit. */
  private static final int SIZE = 120;

  private static final int DRAWS = 3;
  private static final double SLACK = 0.025;

  private record Shape(int rows, int columns, double alpha, long seed) {
    static Shape of(double alpha, int shorter, long seed) {
      return new Shape(
          (int) Math.round(shorter * Math.max(1, alpha)),
          (int) Math.round(shorter / Math.min(1, alpha)),
          alpha,
          seed);
    }

    Shape small() {
      return of(alpha, 12, seed);
    }

    RandomGenerator random() {
      return new SplittableRandom(seed);
    }

    Optional<Factored> operator(Ensemble source, RandomGenerator random) {
      return source.drawOperator(rows, columns, random);
    }
  }

  List<Law> all() {
    List<Law> laws = new ArrayList<>();
    laws.add(law("spectrum", this::spectrumIsConsistent));
    laws.add(
        law(
            "matrices follow the spectrum",
            shape -> expectSpectrum(shape, matrices(shape).map(this::eigenvalues))));
    laws.add(law("operators follow the spectrum", this::operatorsFollowSpectrum));
    laws.add(law("operator products", shape -> operatorsAreTheirFactors(shape.small())));
    if (ensemble.isRotationallyInvariant()) {
      laws.add(law("rotational invariance", this::isInvariant));
    }
    laws.add(law("repeatable", shape -> expectSameDraws(ensemble, shape.small())));
    laws.add(
        law(
            "specification",
            shape -> {
              expectSameDraws(Expect.rebuilt(Ensemble.KIND, ensemble, context), shape.small());
              expectSameDraws(
                  context.create(Ensemble.KIND, ensemble.standaloneSpec().toString()),
                  shape.small());
            }));
    return List.copyOf(laws);
  }

  /** Tries a wide and a tall shape, since a wrong scale often shows on one side of α = 1 only. */
  private Law law(String name, Consumer<Shape> property) {
    return Law.forAll(
        name,
        1,
        random ->
            ensemble.fixedAlpha().isPresent()
                ? List.of(Shape.of(ensemble.fixedAlpha().getAsDouble(), SIZE, random.nextLong()))
                : List.of(
                    Shape.of(random.nextBoolean() ? 0.5 : 0.75, SIZE, random.nextLong()),
                    Shape.of(random.nextBoolean() ? 1.5 : 2, SIZE, random.nextLong())),
        shapes -> shapes.forEach(property));
  }

  private void spectrumIsConsistent(Shape shape) {
    Spectrum spectrum = ensemble.spectrum(shape.alpha());
    Expect.same("the spectrum's alpha", spectrum.alpha(), shape.alpha());
    for (int k = 0; k < spectrum.weights().length; k++) {
      double node = spectrum.eigenvalues()[k];
      Expect.that(
          spectrum.weights()[k] >= 0
              && Expect.among(
                  node, 1e-9 * spectrum.highest(), spectrum.lowest(), spectrum.highest()),
          "at alpha {} the eigenvalue {} has a negative weight, or lies outside [{}, {}]",
          shape.alpha(),
          node,
          spectrum.lowest(),
          spectrum.highest());
    }
  }

  private Stream<Matrix> matrices(Shape shape) {
    RandomGenerator random = shape.random();
    return Stream.generate(
            () -> {
              Matrix matrix =
                  ensemble.drawMatrix(shape.rows(), shape.columns(), random, context.algebra());
              expectShape(matrix, shape);
              return whitened(matrix);
            })
        .limit(DRAWS);
  }

  /** The matrix that the spectrum describes. */
  private Matrix whitened(Matrix matrix) {
    return ensemble
        .columnVariances()
        .map(law -> Arrays.stream(law.ofColumns(matrix.columns())).map(Math::sqrt).toArray())
        .map(roots -> matrix.standardized(new double[roots.length], roots, context.algebra()))
        .orElse(matrix);
  }

  private static void expectShape(Operator drawn, Shape shape) {
    Expect.that(
        drawn.rows() == shape.rows() && drawn.columns() == shape.columns(),
        "it draws {} × {} for {} × {}",
        drawn.rows(),
        drawn.columns(),
        shape.rows(),
        shape.columns());
  }

  /** The min(M, N) squared singular values, ascending. */
  private double[] eigenvalues(Matrix matrix) {
    LinearAlgebra algebra = context.algebra();
    double[] ones = Vectors.filled(Math.max(matrix.rows(), matrix.columns()), 1);
    return algebra.eigenvalues(
        matrix.rows() < matrix.columns()
            ? matrix.rowGram(ones, algebra)
            : matrix.gram(ones, algebra));
  }

  private static double[] eigenvalues(Factored operator) {
    return Arrays.stream(operator.singularValues()).map(value -> value * value).sorted().toArray();
  }

  private void operatorsFollowSpectrum(Shape shape) {
    RandomGenerator random = shape.random();
    if (shape.operator(ensemble, random).isPresent()) {
      Stream<Factored> drawn =
          Stream.generate(() -> shape.operator(ensemble, random).orElseThrow());
      expectSpectrum(shape, drawn.limit(DRAWS).map(EnsembleLaws::eigenvalues));
    }
  }

  /** Compares the mean, and the resolvents through which the theory sees a spectrum. */
  private void expectSpectrum(Shape shape, Stream<double[]> draws) {
    double[] drawn = draws.flatMapToDouble(Arrays::stream).toArray();
    Spectrum spectrum = ensemble.spectrum(shape.alpha());
    double mass = Math.min(1, shape.alpha());
    double mean = spectrum.expect(e -> e) / mass;
    // A steep law holds much of its mean beyond the largest of so few values.
    double largest = Vectors.largest(drawn);
    boolean rarelyExceeded = spectrum.expect(e -> e > largest ? 1 : 0) / mass <= 2.0 / SIZE;
    double reached = rarelyExceeded ? spectrum.expect(e -> Math.min(e, largest)) / mass : mean;
    double slack = 2 * SLACK + Math.abs(mean / reached - 1) / 10;
    Expect.that(
        Expect.among(
            Vectors.mean(drawn),
            0,
            (1 - Math.min(slack, 0.25)) * reached,
            (1 + Math.min(slack, 0.25)) * mean),
        "at alpha {} the squared singular values drawn have the mean {}, but the spectrum gives {}",
        shape.alpha(),
        Vectors.mean(drawn),
        mean);
    double median =
        Math.max(Arrays.stream(drawn).sorted().toArray()[drawn.length / 2], 1e-10 * largest);
    for (double shift : new double[] {0.01 * mean, 0.1 * mean, 0.4 * mean, mean, median}) {
      double found = Arrays.stream(drawn).map(e -> e / (e + shift)).average().orElseThrow();
      double declared = spectrum.expect(e -> e / (e + shift)) / mass;
      Expect.that(
          Math.abs(found - declared) <= SLACK / 2,
          "at alpha {} the mean of e/(e + {}) is {} over the draws, but {} over the spectrum",
          shape.alpha(),
          shift,
          found,
          declared);
    }
  }

  private void operatorsAreTheirFactors(Shape shape) {
    shape.operator(ensemble, shape.random()).ifPresent(drawn -> expectItsFactors(drawn, shape));
  }

  private void expectItsFactors(Factored operator, Shape shape) {
    LinearAlgebra algebra = context.algebra();
    expectShape(operator, shape);
    double[] x = Vectors.gaussian(shape.columns(), shape.random());
    double[] r = Vectors.gaussian(shape.rows(), shape.random());
    double[] image = operator.times(x, algebra);
    double[] back = operator.transposeTimes(r, algebra);
    Matrix entries = operator.toMatrix(algebra);
    Expect.same("a product", image, entries.times(x, algebra));
    Expect.same("a product with the transpose", back, entries.transposeTimes(r, algebra));
    Expect.same(
        "U D Vᵀx",
        operator.fromLeftBasis(
            operator.stretch(operator.toRightBasis(x, algebra), shape.rows()), algebra),
        image);
    Expect.same("V Vᵀx", operator.fromRightBasis(operator.toRightBasis(x, algebra), algebra), x);
    Expect.same("U Uᵀr", operator.fromLeftBasis(operator.toLeftBasis(r, algebra), algebra), r);
    Expect.same("the list of squared singular values", eigenvalues(operator), eigenvalues(entries));
  }

  /** Under Haar rotations every row and column points in a uniform direction, so looks normal. */
  private void isInvariant(Shape shape) {
    LinearAlgebra algebra = context.algebra();
    List<Matrix> drawn = matrices(shape).toList();
    double columns = kurtosis(drawn, shape.columns(), (a, unit) -> a.times(unit, algebra));
    double rows = kurtosis(drawn, shape.rows(), (a, unit) -> a.transposeTimes(unit, algebra));
    Expect.that(
        Expect.among(columns, 0, 2.2, 4.2) && Expect.among(rows, 0, 2.2, 4.2),
        "its columns have kurtosis {} and its rows {}, where Haar rotations give 3",
        columns,
        rows);
  }

  /** The mean over the images of the unit vectors of this length. */
  private static double kurtosis(
      List<Matrix> drawn, int length, BiFunction<Matrix, double[], double[]> image) {
    return drawn.stream()
        .flatMap(
            a -> IntStream.range(0, length).mapToObj(k -> image.apply(a, Vectors.unit(length, k))))
        .mapToDouble(EnsembleLaws::kurtosis)
        .average()
        .orElseThrow();
  }

  private static double kurtosis(double[] values) {
    double[] squares = Vectors.product(values, values);
    return values.length * Math.pow(Vectors.norm(squares) / Vectors.sum(squares), 2);
  }

  private void expectSameDraws(Ensemble other, Shape shape) {
    Expect.same(
        "a second draw from the same seed", products(other, shape), products(ensemble, shape));
  }

  private double[] products(Ensemble source, Shape shape) {
    RandomGenerator random = shape.random();
    double[] x = Vectors.gaussian(shape.columns(), random);
    Stream<Operator> matrix =
        Stream.of(source.drawMatrix(shape.rows(), shape.columns(), random, context.algebra()));
    return Stream.concat(matrix, shape.operator(source, random).stream())
        .flatMapToDouble(drawn -> Arrays.stream(drawn.times(x, context.algebra())))
        .toArray();
  }
}
