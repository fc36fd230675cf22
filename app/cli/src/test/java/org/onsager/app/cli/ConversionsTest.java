package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each recipe of docs/from-glmnet-and-scikit-learn.md, against the real programs' results. */
class ConversionsTest extends CommandFixture {

  private static final Path DATA = ReferenceRow.FOLDER.resolve("conversions/data.csv");
  private static final List<ReferenceRow> ROWS = table("data.csv");
  private static final Map<String, String> LOSSES =
      Map.of("gaussian", "squared", "binomial", "logistic", "poisson", "poisson");

  private static List<ReferenceRow> table(String name) {
    return ReferenceRow.read("conversions/" + name);
  }

  static List<ReferenceRow> glmnet() {
    return table("glmnet.csv");
  }

  static List<ReferenceRow> cvGlmnet() {
    return table("cv-glmnet.csv");
  }

  static List<ReferenceRow> scikitLearn() {
    return table("scikit-learn.csv");
  }

  /** Fits the target to x1 to x4, with the options that the other program had. */
  private Run fit(ReferenceRow call, String target, String flags) {
    List<String> ignored =
        new ArrayList<>(List.of("gaussian", "binomial", "poisson", "w", "o", "fold"));
    String all =
        flags
            + " --target "
            + target
            + (call.lacks("intercept") ? " --no-intercept" : "")
            + (call.lacks("standardize") ? " --no-standardize" : "")
            + (call.has("weights") ? " --weights w" : "")
            + (call.has("offset") ? " --offset o" : "");
    ignored.removeAll(List.of(all.replace("--loss poisson", "").split(" ")));
    return fit(DATA, all + " --ignore " + String.join(",", ignored));
  }

  private static double weightedSum(ReferenceRow call, ToDoubleFunction<ReferenceRow> term) {
    return ROWS.stream()
        .mapToDouble(row -> (call.has("weights") ? row.number("w") : 1) * term.applyAsDouble(row))
        .sum();
  }

  /** The manual's s. */
  private static double scale(ReferenceRow call) {
    ToDoubleFunction<ReferenceRow> r =
        row -> row.number("gaussian") - (call.has("offset") ? row.number("o") : 0);
    double total = weightedSum(call, row -> 1);
    double m = call.has("intercept") ? weightedSum(call, r) / total : 0;
    return Math.sqrt(weightedSum(call, row -> Math.pow(r.applyAsDouble(row) - m, 2)) / total);
  }

  @ParameterizedTest
  @MethodSource
  void glmnet(ReferenceRow call) {
    String family = call.text("family");
    double a = call.number("alpha");
    double k = family.equals("gaussian") ? a + (1 - a) / scale(call) : 1;
    String penalty = a == 1 ? "lasso" : a == 0 ? "ridge" : "elastic-net:l1-ratio=" + a / k;
    double lambda = k * call.number("lambda") * (call.has("factor") ? 4.0 / 3 : 1);
    Run run =
        fit(
            call,
            family,
            "--loss "
                + LOSSES.get(family)
                + " --penalty "
                + penalty
                + " --lambda "
                + lambda
                + (call.has("factor") ? " --unpenalized x1" : ""));
    assertThat(run.number("intercept")).as("%s", call).isCloseTo(call.number("x0"), within(1e-6));
    for (String column : List.of("x1", "x2", "x3", "x4")) {
      assertThat(run.coefficient(column))
          .as("%s", call)
          .isCloseTo(call.number(column), within(1e-6));
    }
  }

  @ParameterizedTest
  @MethodSource
  void cvGlmnet(ReferenceRow call) {
    String family = call.text("family");
    for (String choice : List.of("min", "1se")) {
      Run run =
          fit(
              call,
              family,
              "--loss "
                  + LOSSES.get(family)
                  + " --tune cv --fold-column fold --lambda 1e-3..1/31log --select "
                  + choice);
      assertThat(run.number("lambda"))
          .as("%s of %s", choice, call)
          .isCloseTo(call.number(choice), within(1e-9));
    }
  }

  /** The estimators' parameters are in scikit_learn.py. */
  @ParameterizedTest
  @MethodSource
  void scikitLearn(ReferenceRow call) {
    double total = weightedSum(call, row -> 1);
    String flags =
        switch (call.text("model")) {
          case "Lasso" -> "--loss squared --penalty lasso --lambda 0.3";
          case "ElasticNet" -> "--loss squared --penalty elastic-net:l1-ratio=0.4 --lambda 0.3";
          case "Ridge" -> "--loss squared --penalty ridge --lambda " + 20 / total;
          case "LogisticRegression" ->
              "--loss logistic --penalty elastic-net:l1-ratio=0.4 --lambda " + 1 / (total * 0.2);
          case "SVC" -> "--loss hinge --penalty ridge --lambda " + 1 / (total * 0.2);
          case "PoissonRegressor" -> "--loss poisson --penalty ridge --lambda 0.3";
          case "TweedieRegressor" -> "--loss tweedie:power=1.3 --penalty ridge --lambda 0.3";
          case "GammaRegressor" -> "--loss gamma --penalty ridge --lambda 0.3";
          case "SVR" ->
              "--loss epsilon-insensitive:epsilon=0.8 --penalty ridge --lambda "
                  + 1 / (total * 0.2);
          case "QuantileRegressor" -> "--loss quantile:level=0.73 --penalty lasso --lambda 0.03";
          case "KernelRidge" ->
              "--filter tikhonov --kernel gaussian:width="
                  + 1 / Math.sqrt(2 * 0.02)
                  + " --lambda "
                  + 2 / total;
          default -> throw new AssertionError(call);
        };
    fit(call, call.text("target"), flags).succeeded();
    double[] links = column(Run.of("predict", model(), DATA, "--format", "json"), "link");
    for (int i = 0; i < 5; i++) {
      assertThat(links[i]).as("%s", call).isCloseTo(call.number("row" + (i + 1)), within(1e-5));
    }
  }
}
