package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Observable;

/** Aligned signals, power laws and random features, under the names that a user types. */
class FeaturesTheoryTest {
  private static final Onsager ONSAGER = Onsager.create();

  private static <S extends Sweep<S>> S on(S sweep, String ensemble, String teacher, double alpha) {
    return sweep.ensemble(Spec.parse(ensemble)).teacher(Spec.parse(teacher)).alpha(alpha);
  }

  private static Row row(Sweep<?> sweep) {
    return sweep.run().rows().get(0);
  }

  static List<String> rows() throws IOException {
    List<String> lines =
        Files.readAllLines(Path.of(System.getProperty("onsager.root"), "reference/features.csv"));
    return lines.subList(1, lines.size());
  }

  @ParameterizedTest
  @MethodSource("rows")
  void matchesTheReferenceTable(String line) {
    String[] cells = line.split(",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)", -1);
    Row row =
        row(
            on(ONSAGER.theory(), cells[2].replace("\"", ""), cells[3], Double.parseDouble(cells[4]))
                .loss(Spec.parse(cells[0]))
                .lambda(Double.parseDouble(cells[1])));

    assertThat(row.get(Observable.TEST_ERROR))
        .isCloseTo(Double.parseDouble(cells[5]), withinPercentage(1e-3));
    for (String key : List.of("m", "mse", "angle")) {
      assertThat(row.number(key).isEmpty()).as(key).isEqualTo(cells[2].contains("features"));
    }
  }

  /** With ω ∝ 1/r² for r from 1/10 to 1, E[ω] = 10 and E[ω²] = 370, so E[τ] is 10·10/370. */
  @Test
  void aPowerLawHasItsMoments() {
    Row row =
        row(
            on(ONSAGER.theory(), "correlated:condition=100,decay=2,source=0.5", "linear", 1)
                .lambda(1));

    assertThat(row.get(Observable.RHO)).isCloseTo(100.0 / 370, within(1e-9));
  }

  /** Least squares takes what the features cannot explain as noise: σ²·α/(α − 1). */
  @Test
  void withoutAPenaltyWhatIsUnexplainedActsAsNoise() {
    // At the ratio 1, E[e/(e + c)] = 1 − (√(c² + 4c) − c)/2, and for the sign c = π/2 − 1.
    double c = Math.PI / 2 - 1;
    double unexplained = (Math.sqrt(c * c + 4 * c) - c) / 2;
    String ensemble = "random-features:ratio=1,activation=sign";

    assertThat(
            row(on(ONSAGER.theory(), ensemble, "linear", 3).vanishingLambda())
                .get(Observable.TEST_ERROR))
        .isCloseTo(1.5 * unexplained, within(1e-8));
    assertThat(row(on(ONSAGER.theory(), ensemble, "linear", 1).lambda(0)).note())
        .startsWith("No finite error");
  }

  /** One feature to a thousand inputs says next to nothing, so Cover's threshold of 2 holds. */
  @Test
  void fewFeaturesSeparateLikeRandomLabels() {
    Theory theory =
        on(ONSAGER.theory(), "random-features:ratio=0.001", "sign", 1)
            .loss(Spec.of("logistic"))
            .lambda(0);

    assertThat(row(theory).note()).contains("separable up to alpha = 2.00");
    assertThat(row(theory.alpha(2.1)).converged()).isTrue();
  }

  @Test
  void equalVariancesGiveTheFiltersOfTheGaussianEnsemble() {
    for (double alpha : new double[] {0.4, 2.5}) {
      List<Row> rows =
          List.of("gaussian", "correlated:condition=1").stream()
              .map(each -> on(ONSAGER.theory(), each, "sign", alpha).filter(Spec.of("tikhonov")))
              .map(theory -> row(theory.lambda(0.3)))
              .toList();
      List<Row> steps =
          List.of("gaussian", "correlated:condition=1").stream()
              .map(each -> on(ONSAGER.simulate(), each, "sign", alpha).size(20).trials(1))
              .map(trial -> row(trial.filter(Spec.of("gradient-descent")).iterations(3)))
              .toList();

      for (String key : List.of("effectiveDimension", "mse", "testError", "trainLoss")) {
        assertThat(rows.get(1).number(key).orElseThrow())
            .isCloseTo(rows.get(0).number(key).orElseThrow(), within(1e-8));
      }
      assertThat(steps.get(1).lambda()).isCloseTo(steps.get(0).lambda(), within(1e-8));
    }
  }

  @Test
  void whatHasNoTheorySaysWhy() {
    String features = "random-features";
    Row lasso = row(on(ONSAGER.theory(), features, "linear", 2).penalty(Spec.of("lasso")));

    assertThat(lasso.converged()).isFalse();
    assertThat(lasso.note()).contains("No theory", "'lasso'", features);
    for (String ensemble : List.of(features, "correlated:condition=10,source=1")) {
      assertThatThrownBy(() -> on(ONSAGER.theory(), ensemble, "linear", 2).bayes().run())
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("'bayes' needs");
      assertThatThrownBy(
              () ->
                  on(ONSAGER.theory(), ensemble, "linear", 2)
                      .filter(Spec.of("nesterov"))
                      .iterations(3)
                      .run())
          .hasMessageContaining("'tikhonov' only");
    }
    assertThatThrownBy(() -> on(ONSAGER.theory(), features, "mixture", 2).run())
        .hasMessageContaining("class by class");
    assertThatThrownBy(
            () -> on(ONSAGER.theory(), "correlated:variances=0 1,source=-1", "linear", 2))
        .hasMessageContaining("infinite coefficients");
    assertThatThrownBy(() -> on(ONSAGER.theory(), features + ":samples=3", "linear", 2).run())
        .hasMessageContaining("fixes alpha at samples/ratio = 3");
  }

  @Test
  void trueFeaturesFollowTikhonovsCurve() {
    Row row =
        row(
            on(ONSAGER.simulate(), "random-features:ratio=2", "linear:variance=0.1", 2)
                .filter(Spec.of("tikhonov"))
                .lambda(0.1)
                .size(100));

    assertThat(row.number("mse")).isEmpty();
    assertThat(row.number("zScore").orElseThrow()).isBetween(-4.0, 4.0);
  }

  /** A λ of −1 stands for the limit 0⁺. */
  @Tag("slow")
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "huber; ridge; random-features:ratio=0.7,activation=tanh; student:df=4; rademacher; 2;"
            + " 0.05",
        "hinge; ridge; random-features:ratio=2,activation=relu; sign:flip=0.1; gaussian; 1.5; 0.05",
        "logistic; none; random-features:ratio=1,activation=sign; sign; gaussian; 8; 0",
        "squared; ridge; random-features:ratio=3,activation=sign; sign; gaussian; 0.5; -1",
        "poisson; ridge; random-features:ratio=1.5; poisson; gaussian:variance=0.5; 3; 0.3",
        "squared; lasso; correlated:condition=30,source=0.5; linear:variance=0.05;"
            + " gauss-bernoulli:density=0.3; 0.7; 0.05",
        "absolute; ridge; correlated:condition=30,decay=2,source=-0.25; laplace; gaussian; 2; 0.2",
        "logistic; ridge; correlated:condition=20,source=1; mixture:share=0.3; gaussian:variance=4;"
            + " 2; 0.1",
        "squared; ridge; correlated:condition=100,log-source=1; linear:variance=0.1; gaussian; 1;"
            + " 0.1",
        "squared; ridge; correlated:variances=0 1 4 9,source=1; linear:variance=0.1; gaussian; 1;"
            + " 0.1"
      })
  void simulationAgrees(
      String loss,
      String penalty,
      String ensemble,
      String teacher,
      String prior,
      double alpha,
      double lambda) {
    List<Row> rows =
        List.<Sweep<?>>of(ONSAGER.theory(), ONSAGER.simulate().size(160).trials(30)).stream()
            .map(
                sweep -> {
                  sweep.ensemble(Spec.parse(ensemble)).teacher(Spec.parse(teacher)).alpha(alpha);
                  sweep
                      .loss(Spec.parse(loss))
                      .penalty(Spec.parse(penalty))
                      .prior(Spec.parse(prior));
                  return row(lambda < 0 ? sweep.vanishingLambda() : sweep.lambda(lambda));
                })
            .toList();

    assertThat(rows).allMatch(Row::converged);
    for (Observable key : Observable.values()) {
      if (rows.get(0).number(key.toString()).isEmpty()) {
        assertThat(rows.get(1).number(key.toString())).isEmpty();
        continue;
      }
      double expected = rows.get(0).get(key);
      double error = rows.get(1).standardError(key).orElse(0);
      assertThat(rows.get(1).get(key))
          .as(key.toString())
          .isCloseTo(expected, within(4 * error + 0.02 * expected + 1e-6));
    }
  }
}
