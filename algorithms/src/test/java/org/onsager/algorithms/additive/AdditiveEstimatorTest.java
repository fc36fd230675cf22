package org.onsager.algorithms.additive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.onsager.algorithms.additive.Planted.model;
import static org.onsager.algorithms.additive.Planted.term;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.losses.Cox;
import org.onsager.losses.Huber;
import org.onsager.losses.Logistic;
import org.onsager.losses.Multinomial;
import org.onsager.losses.Poisson;
import org.onsager.losses.Squared;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.TermValues;

class AdditiveEstimatorTest {
  private static final AdditiveOptions FREE = AdditiveOptions.DEFAULT;
  private static final AdditiveOptions NO_PAIRS = new AdditiveOptions(0, Map.of(), Set.of(), false);

  private static Planted usual(int rows, int numbers, int levels, long seed) {
    return Planted.of(
        rows,
        numbers,
        levels,
        seed,
        x -> Math.sin(2 * x[0]) + Math.abs(x[1]) + 0.7 * x[0] * x[2] + 0.4 * x[numbers]);
  }

  private static double at(AdditiveModel model, double... row) {
    return model.intercept() + new TermValues(model.terms()).sum(row);
  }

  @Test
  void findsPlantedCurvesAndTheirPair() {
    Planted rows = usual(3000, 5, 4, 1);
    AdditiveEstimator.Result result = rows.fit(new Squared(), rows.noisy(0.5), FREE);
    double error = usual(5000, 5, 4, 2).error(model(result));
    assertThat(error).isLessThan(0.015);
    assertThat(result.risk().value()).isCloseTo(0.25 + error, withinPercentage(6));
    assertThat(model(result).terms().subList(0, 4))
        .extracting(AdditiveTerm::name)
        .containsExactly("x0*x2", "x0", "x1", "g");
    // The deviation of 0.7·x·y is 0.7·4/3.
    assertThat(term(model(result), "x0*x2").importance())
        .isCloseTo(0.7 * 4 / 3, withinPercentage(4));
    assertThat(model(rows.fit(new Squared(), rows.noisy(0.5), NO_PAIRS)).terms()).hasSize(6);
  }

  @Test
  void aPairAveragesToZeroAlongEachAxis() {
    Planted rows = usual(1000, 3, 4, 1);
    AdditiveTerm pair = term(model(rows.fit(new Squared(), rows.noisy(0.5), FREE)), "x0*x2");
    int width = pair.axes().get(1).cells();
    double[] shares = new double[width];
    IntStream.range(0, pair.values().length)
        .forEach(cell -> shares[cell % width] += pair.shares()[cell]);
    for (int start = 0; start < pair.values().length; start += width) {
      assertThat(Basis.dot(shares, Arrays.copyOfRange(pair.values(), start, start + width)))
          .isCloseTo(0, within(1e-7));
    }
  }

  /** The factor of Bühlmann's credibility, from the analysis of variance. */
  @ParameterizedTest
  @ValueSource(ints = {100, 2000})
  void levelsAreShrunkAsCredibilityIs(int levels) {
    int each = 8;
    SplittableRandom random = new SplittableRandom(levels);
    double[] effects = Vectors.gaussian(levels, random);
    double[] codes = Vectors.of(levels * each, i -> i % levels);
    double[] labels =
        Vectors.of(codes.length, i -> 0.5 * effects[i % levels] + random.nextGaussian());
    double[] means =
        Vectors.of(
            levels,
            k ->
                IntStream.range(0, each)
                    .mapToDouble(r -> labels[k + r * levels])
                    .average()
                    .orElseThrow());
    double[] centred = Vectors.plus(means, -Vectors.mean(means), Vectors.filled(levels, 1));
    double inside =
        Math.pow(Vectors.norm(Vectors.of(codes.length, i -> labels[i] - means[i % levels])), 2)
            / (codes.length - levels);
    double credibility = 1 - inside / (each * Basis.dot(centred, centred) / (levels - 1));
    AdditiveModel model =
        model(
            Planted.of(1, 0, levels, 0, x -> 0)
                .fit(
                    new Squared(),
                    Samples.of(DenseMatrix.wrapColumns(codes.length, codes), labels),
                    FREE));
    assertThat(term(model, "g").values())
        .containsExactly(Vectors.scaled(credibility, centred), within(0.005));
  }

  @Test
  void aLineWithLittleNoiseIsThatOfLeastSquaresAndGoesOn() {
    Planted rows = Planted.of(300, 2, 2, 3, x -> 3 * x[0] - 2 * x[1] + 5);
    AdditiveModel model =
        model(
            rows.fit(
                new Squared(),
                rows.noisy(0),
                new AdditiveOptions(9, Map.of(), Set.of("x0"), false)));
    assertThat(at(model, 100, 1, 0)).isCloseTo(303, within(0.01));
    assertThat(at(model, 0, 100, 0)).isCloseTo(at(model, 0, 3, 0), within(1e-9));
  }

  @Test
  void pureNoiseIsLeftAloneAndItsRiskIsHonest() {
    double ratio = 0;
    for (int seed = 0; seed < 5; seed++) {
      Planted rows = Planted.of(400, 12, 10, seed, x -> 0);
      Samples samples = rows.noisy(1);
      AdditiveEstimator.Result result = rows.fit(new Squared(), samples, FREE);
      double error = Planted.of(2000, 12, 10, 99, x -> 0).error(model(result));
      assertThat(error).isLessThan(0.05);
      ratio +=
          result.risk().value() / (Math.pow(Vectors.norm(samples.labels()), 2) / 400 + error) / 5;
    }
    assertThat(ratio).isCloseTo(1, within(0.03));
  }

  @Test
  void monotoneHoldsExactlyThroughPairsAndKeepsThem() {
    ToDoubleFunction<double[]> link =
        x -> x[0] * (1 + x[1]) + 0.5 * Math.sin(4 * x[0]) - x[2] * x[3];
    Planted rows = Planted.of(2000, 3, 3, 4, link);
    Samples samples = rows.noisy(0.5);
    AdditiveModel model =
        model(
            rows.fit(
                new Squared(),
                samples,
                new AdditiveOptions(9, Map.of("x0", 1, "x2", -1), Set.of(), false)));
    assertThat(term(model, "x0*x1").importance()).isGreaterThan(0.7);
    SplittableRandom random = new SplittableRandom(0);
    TermValues values = new TermValues(model.terms());
    for (int trial = 0; trial < 20_000; trial++) {
      double[] row = {
        random.nextDouble(-3, 3),
        random.nextDouble(-3, 3),
        random.nextDouble(-3, 3),
        random.nextInt(4) - 1
      };
      double before = values.sum(row);
      int input = 2 * (trial % 2);
      row[input] += (1 - input) * random.nextDouble(0.1);
      assertThat(values.sum(row)).isGreaterThanOrEqualTo(before - 1e-13);
    }
    // The best monotone function flattens the slope where 1 + x₁ is negative, at a cost of 1/9, and
    // some of the waves.
    assertThat(rows.error(model)).isBetween(0.11, 0.25);
  }

  @Test
  void aConstraintThatTheRowsOpposeGivesTheirIsotonicRegression() {
    Planted rows = Planted.of(4000, 1, 2, 5, x -> x[0] * x[0]);
    AdditiveModel model =
        model(
            rows.fit(
                new Squared(),
                rows.noisy(0.1),
                new AdditiveOptions(0, Map.of("x0", 1), Set.of(), false)));
    // The mean of x² from −2 to c equals c² at c = 1.
    for (double x = -1.9; x < 2; x += 0.2) {
      assertThat(at(model, x, 0)).isCloseTo(x < 1 ? 1 : x * x, within(0.06));
    }
  }

  @Test
  void stepsAreFewAndHaveRoundEdges() {
    Planted rows =
        Planted.of(4000, 3, 2, 6, x -> (x[0] >= 0.5 ? 1 : 0) - (x[0] >= -1 ? 2 : 0) + x[1]);
    AdditiveModel model =
        model(
            rows.fit(
                new Squared(), rows.noisy(0.5), new AdditiveOptions(0, Map.of(), Set.of(), true)));
    assertThat(term(model, "x0").axes().get(0).knots()).contains(-1, 0.5).hasSizeLessThan(5);
    assertThat(term(model, "x1").values().length).isBetween(5, 10);
    assertThat(term(model, "x2").values().length).isLessThan(3);
    assertThat(rows.error(model)).isLessThan(0.04);
  }

  @Test
  void likelihoodsFindTheirLinks() {
    Planted rows = usual(6000, 3, 3, 7);
    assertThat(rows.error(model(rows.fit(new Logistic(), rows.classes(), FREE)))).isLessThan(0.1);
    double[] offsets = Vectors.gaussian(6000, new SplittableRandom(1));
    int[] row = {0};
    Samples counts =
        rows.labelled(
            link -> {
              int count = 0;
              for (double left =
                      Math.exp(link + offsets[row[0]++]) - rows.random().nextExponential();
                  left > 0;
                  left -= rows.random().nextExponential()) {
                count++;
              }
              return count;
            });
    assertThat(rows.error(model(rows.fit(new Poisson(), counts.withOffsets(offsets), FREE))))
        .isLessThan(0.02);
    Samples wild =
        rows.labelled(
            link ->
                link + (rows.random().nextInt(20) == 0 ? 50 : 0.3) * rows.random().nextGaussian());
    assertThat(rows.error(model(rows.fit(new Huber(0.5), wild, FREE)))).isLessThan(0.02);
  }

  /** Woolf's variance of a log odds ratio is the sum of the reciprocals of the four counts. */
  @Test
  void theErrorOfAnOddsRatioIsWoolfs() {
    Planted rows = Planted.of(8000, 0, 2, 4, x -> 2.2 * x[0] - 2.5);
    Samples classes = rows.classes();
    double[] counts = new double[4];
    IntStream.range(0, 8000)
        .forEach(i -> counts[2 * (int) rows.columns()[0][i] + (classes.labels()[i] > 0 ? 1 : 0)]++);
    AdditiveTerm term = term(model(rows.fit(new Logistic(), classes, FREE)), "g");
    assertThat(Vectors.sum(term.errors()))
        .isCloseTo(Math.sqrt(Arrays.stream(counts).map(n -> 1 / n).sum()), withinPercentage(2));
  }

  @Test
  void hazardsAndSeveralClassesFindTheirLinks() {
    Planted rows = usual(3000, 3, 3, 8);
    Samples times = rows.labelled(link -> rows.random().nextExponential() / Math.exp(link));
    AdditiveModel cox =
        model(
            rows.fit(
                new Cox(Cox.Ties.EFRON),
                times.withResponses(times.labels(), Vectors.filled(3000, 1), new double[3000]),
                FREE));
    assertThat(
            rows.error(
                new AdditiveModel(
                    cox.terms(),
                    Vectors.mean(rows.links())
                        - Vectors.mean(cox.link(rows.features(), Planted.ALGEBRA)))))
        .isLessThan(0.05);

    // The classes' links are z, 0 and −z.
    Samples classes =
        rows.labelled(
            link -> {
              double draw = rows.random().nextDouble(1 + 2 * Math.cosh(link));
              return draw < Math.exp(link) ? 0 : draw < Math.exp(link) + 1 ? 1 : 2;
            });
    List<AdditiveModel> outputs =
        rows.fit(
                new Multinomial(),
                classes.withResponses(
                    Vectors.table(3, k -> Vectors.of(3000, i -> classes.labels()[i] == k ? 1 : 0))),
                FREE)
            .solution()
            .models();
    double[] half =
        Vectors.scaled(
            0.5,
            Vectors.plus(
                outputs.get(0).link(rows.features(), Planted.ALGEBRA),
                -1,
                outputs.get(2).link(rows.features(), Planted.ALGEBRA)));
    assertThat(Math.pow(Vectors.norm(Vectors.plus(half, -1, rows.links())), 2) / 3000)
        .isLessThan(0.1);
  }

  @Test
  void countsStandForRepeatedRowsAndWeightsAreRelative() {
    Planted rows = Planted.of(200, 2, 3, 9, x -> x[0] + x[2]);
    Arrays.setAll(rows.columns()[0], i -> Math.rint(rows.columns()[0][i]));
    Arrays.setAll(rows.columns()[1], i -> Math.rint(rows.columns()[1][i]));
    Samples once = rows.noisy(1);
    double[] counts = Vectors.of(200, i -> 1 + i % 3);
    int[] repeated =
        IntStream.range(0, 200)
            .flatMap(i -> IntStream.range(0, 1 + i % 3).map(copy -> i))
            .toArray();
    Samples expanded =
        Samples.of(
            DenseMatrix.wrapColumns(repeated.length, Vectors.selectEach(rows.columns(), repeated)),
            Vectors.select(once.labels(), repeated));
    AdditiveEstimator.Result plain = rows.fit(new Squared(), expanded, NO_PAIRS);
    AdditiveEstimator.Result counted =
        rows.fit(
            new Squared(),
            new Samples(
                rows.features(),
                once.labels(),
                Vectors.scaled(1e6, counts),
                once.offsets(),
                counts),
            NO_PAIRS);
    assertThat(model(counted).link(rows.features(), Planted.ALGEBRA))
        .containsExactly(model(plain).link(rows.features(), Planted.ALGEBRA), within(1e-6));
    assertThat(counted.risk().value()).isCloseTo(plain.risk().value(), within(1e-6));
  }

  @Test
  void separableClassesAndAConstantTargetEnd() {
    Planted rows = Planted.of(300, 2, 2, 10, x -> x[0]);
    assertThat(rows.fit(new Logistic(), rows.labelled(Math::signum), FREE).risk().value())
        .isLessThan(0.05);
    assertThat(at(model(rows.fit(new Squared(), rows.labelled(link -> 5), FREE)), 1, 1, 0))
        .isCloseTo(5, within(1e-9));
  }

  @Test
  void twoCloseInputsKeepTheSignalInTheirDifference() {
    Planted rows = Planted.of(1000, 4, 2, 11, x -> x[1]);
    Arrays.setAll(rows.columns()[1], i -> rows.columns()[0][i] + 0.01 * rows.columns()[1][i]);
    assertThat(rows.error(model(rows.fit(new Squared(), rows.noisy(0.3), FREE)))).isLessThan(0.005);
  }

  @Test
  void threadsChangeNoDigit() {
    Planted rows = usual(1000, 3, 4, 1);
    Samples samples = rows.classes();
    AdditiveEstimator serial =
        new AdditiveEstimator(
            Criterion.of(new Logistic()),
            FREE,
            Metric.LOSS,
            0,
            share -> {},
            Planted.ALGEBRA.serial());
    assertThat(serial.fit(rows.layout(), samples, Optional.empty()).risk())
        .isEqualTo(rows.fit(new Logistic(), samples, FREE).risk());
  }
}
