package org.onsager.core.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

class HaarTest {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();
  private static final int SIZE = 5;
  private static final int DRAWS = 20_000;

  @Test
  void anExplicitDrawHasTheUniformLaw() {
    SplittableRandom random = new SplittableRandom(1);
    assertUniform(() -> Haar.columns(SIZE, SIZE, random, ALGEBRA));
  }

  @Test
  void soHasALazyOneAfterProductsThatDependOnEachOther() {
    SplittableRandom random = new SplittableRandom(2);
    assertUniform(
        () -> {
          Haar haar = new Haar(SIZE, random);
          double[] image = haar.times(Vectors.filled(SIZE, 1), ALGEBRA);
          haar.times(haar.transposeTimes(Vectors.product(image, image), ALGEBRA), ALGEBRA);
          return IntStream.range(0, SIZE)
              .mapToObj(j -> haar.times(Vectors.of(SIZE, i -> i == j ? 1 : 0), ALGEBRA))
              .toArray(double[][]::new);
        });
  }

  /** Moments of the orthogonal group. QR without the sign fix fails those of the trace. */
  private static void assertUniform(Supplier<double[][]> draw) {
    List<double[][]> draws = Stream.generate(draw).limit(DRAWS).toList();
    assertMean(draws, o -> o[0][0], 0);
    assertMean(draws, o -> o[3][1] * o[3][1], 1.0 / SIZE);
    assertMean(draws, o -> Math.pow(o[4][4], 4), 3.0 / (SIZE * (SIZE + 2)));
    assertMean(
        draws, o -> o[0][0] * o[0][1] * o[1][0] * o[1][1], -1.0 / ((SIZE - 1) * SIZE * (SIZE + 2)));
    assertMean(draws, HaarTest::trace, 0);
    assertMean(draws, o -> Math.pow(trace(o), 2), 1);
    assertMean(draws, o -> Math.pow(trace(o), 4), 3);
    assertMean(draws, o -> trace(ALGEBRA.product(o, o)), 1);
  }

  private static double trace(double[][] square) {
    return Vectors.sum(Vectors.of(square.length, i -> square[i][i]));
  }

  private static void assertMean(
      List<double[][]> draws, ToDoubleFunction<double[][]> statistic, double expected) {
    double[] errors =
        draws.stream().mapToDouble(o -> statistic.applyAsDouble(o) - expected).toArray();
    assertThat(Vectors.mean(errors)).isCloseTo(0, within(4 * Vectors.norm(errors) / DRAWS));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 60, 500})
  void staysOneOrthogonalMatrixWhileItsInputsConverge(int size) {
    SplittableRandom random = new SplittableRandom(3);
    Haar haar = new Haar(size, random);
    double[] limit = Vectors.gaussian(size, random);
    List<double[]> inputs = new ArrayList<>();
    List<double[]> outputs = new ArrayList<>();
    for (int step = 0; step < 70; step++) {
      inputs.add(Vectors.plus(limit, Math.pow(0.55, step), Vectors.gaussian(size, random)));
      outputs.add(haar.times(inputs.get(step), ALGEBRA));
      haar.transposeTimes(Vectors.product(outputs.get(step), limit), ALGEBRA);
    }
    for (int step = 0; step < inputs.size(); step++) {
      assertThat(haar.times(inputs.get(step), ALGEBRA))
          .containsExactly(outputs.get(step), within(1e-12));
      assertThat(haar.transposeTimes(outputs.get(step), ALGEBRA))
          .containsExactly(inputs.get(step), within(1e-12));
      assertThat(ALGEBRA.dot(outputs.get(step), outputs.get(0)))
          .isCloseTo(ALGEBRA.dot(inputs.get(step), inputs.get(0)), within(1e-13 * size));
    }
  }

  @Test
  void longVectorsAreDrawnInIndependentPieces() {
    double[] draws = Chunks.gaussian(50_001, new SplittableRandom(5), ALGEBRA);
    assertThat(Arrays.stream(draws).distinct().count()).isEqualTo(draws.length);
    assertThat(Vectors.mean(draws)).isCloseTo(0, within(4 / Math.sqrt(draws.length)));
    assertThat(Vectors.norm(draws)).isCloseTo(Math.sqrt(draws.length), within(3.0));
  }

  @Test
  void keepsNothingForAVectorThatItKnowsOrCannotUse() {
    Haar haar = new Haar(100, new SplittableRandom(4));
    assertThat(haar.times(new double[100], ALGEBRA)).containsOnly(0);
    assertThat(haar.times(Vectors.filled(100, Double.NaN), ALGEBRA)[0]).isNaN();
    haar.transposeTimes(haar.times(Vectors.filled(100, 3), ALGEBRA), ALGEBRA);
    assertThat(haar.heldBytes()).isEqualTo(2 * 8 * 100);
  }
}
