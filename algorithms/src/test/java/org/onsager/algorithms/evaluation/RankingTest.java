package org.onsager.algorithms.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;

class RankingTest {
  record RocPoint(double falsePositiveRate, double truePositiveRate) {}

  record Tenth(OptionalDouble predicted, double observed, OptionalDouble lift) {}

  /** The area is the weighted share of pairs that the scores order rightly, with ties as halves. */
  @Test
  void theAreaUnderTheCurveCountsPairs() {
    SplittableRandom random = new SplittableRandom(1);
    double[] classes = Vectors.of(60, i -> i % 3 == 0 ? 1 : 0);
    double[] scores = Vectors.of(60, i -> random.nextInt(6) + 2 * classes[i]);
    double[] weights = random.doubles(60, 0.5, 2).toArray();
    double right = 0;
    double pairs = 0;
    for (int i = 0; i < 60; i++) {
      for (int j = 0; j < 60; j++) {
        double pair = classes[i] > classes[j] ? weights[i] * weights[j] : 0;
        right += pair * (1 + Math.signum(scores[i] - scores[j])) / 2;
        pairs += pair;
      }
    }
    // Equal scores fall in different batches.
    Ranking ranking = new Ranking(Optional.empty());
    for (int from = 0; from < 60; from += 20) {
      add(
          ranking,
          Arrays.copyOfRange(scores, from, from + 20),
          Arrays.copyOfRange(weights, from, from + 20),
          Arrays.copyOfRange(classes, from, from + 20));
    }
    assertThat(ranking.auc().orElseThrow()).isCloseTo(right / pairs, within(1e-12));
    List<RocPoint> curve = ranking.roc(RocPoint::new);
    double area = 0;
    for (int k = 1; k < curve.size(); k++) {
      RocPoint from = curve.get(k - 1);
      RocPoint to = curve.get(k);
      area +=
          (to.falsePositiveRate() - from.falsePositiveRate())
              * (to.truePositiveRate() + from.truePositiveRate())
              / 2;
    }
    assertThat(area).isCloseTo(right / pairs, within(1e-12));
  }

  /** The upper row is 15% of the weight, so it fills one tenth and half of the next. */
  @Test
  void aRowIsSharedAmongTheTenthsThatItSpans() {
    Ranking ranking = new Ranking(Optional.empty());
    add(ranking, new double[] {0, 1}, new double[] {17, 3}, new double[] {0, 1});
    List<Tenth> tenths = ranking.tenths(Tenth::new);
    assertThat(tenths.stream().mapToDouble(Tenth::observed).toArray())
        .containsExactly(new double[] {1, 0.5, 0, 0, 0, 0, 0, 0, 0, 0}, within(1e-12));
    assertThat(tenths.get(0).lift().orElseThrow()).isCloseTo(1 / 0.15, within(1e-12));
  }

  private static Ranking add(
      Ranking ranking, double[] scores, double[] weights, double[] observed) {
    ranking.add(
        scores,
        observed,
        Samples.of(DenseMatrix.wrapColumns(scores.length), observed).withWeights(weights),
        Measures.alone(scores.length));
    return ranking;
  }

  private static double jackknife(
      double[] scores, double[] observed, ToDoubleFunction<Ranking> statistic) {
    int size = scores.length;
    double[] without =
        Vectors.of(
            size,
            left -> {
              int[] kept = Vectors.where(size, i -> i != left);
              return statistic.applyAsDouble(
                  add(
                      new Ranking(Optional.empty()),
                      Vectors.select(scores, kept),
                      Vectors.filled(size - 1, 1),
                      Vectors.select(observed, kept)));
            });
    return Vectors.norm(Vectors.plus(without, -Vectors.mean(without), Vectors.filled(size, 1)))
        * Math.sqrt((size - 1.0) / size);
  }

  @Test
  void standardErrorsAreTheJackknifes() {
    SplittableRandom random = new SplittableRandom(2);
    double[] scores = Vectors.of(400, i -> random.nextInt(30));
    double[] classes = Vectors.of(400, i -> random.nextInt(60) < scores[i] ? 1 : 0);
    double[] amounts = Vectors.of(400, i -> classes[i] * random.nextExponential());
    double[] ones = Vectors.filled(400, 1);

    assertThat(
            add(new Ranking(Optional.empty()), scores, ones, classes).aucError()
                / jackknife(scores, classes, all -> all.auc().orElseThrow()))
        .isCloseTo(1, within(0.02));
    assertThat(
            add(new Ranking(Optional.empty()), scores, ones, amounts)
                    .gini()
                    .orElseThrow()
                    .standardError()
                / jackknife(scores, amounts, all -> all.gini().orElseThrow().value()))
        .isCloseTo(1, within(0.03));
  }

  /** Ranked by themselves, amounts have the Gini index of their mean absolute difference. */
  @Test
  void theGiniIndexOfAPerfectRankingIsThatOfTheAmounts() {
    double[] amounts = {0, 0, 1, 2, 7};
    double gaps =
        Arrays.stream(amounts).flatMap(a -> Arrays.stream(amounts).map(b -> Math.abs(a - b))).sum();

    assertThat(
            add(new Ranking(Optional.empty()), amounts, Vectors.filled(5, 1), amounts)
                .gini()
                .orElseThrow()
                .value())
        .isCloseTo(gaps / (2 * 5 * 10), within(1e-12));
  }
}
