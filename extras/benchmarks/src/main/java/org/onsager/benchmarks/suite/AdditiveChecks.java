package org.onsager.benchmarks.suite;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.additive.AdditiveEstimator;
import org.onsager.algorithms.additive.AdditiveOptions;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Plants curves in seeded rows, and sets an additive fit's risk and bands beside the truth. */
@Command(name = "additive", description = "Checks the risk and the bands of additive fits.")
public final class AdditiveChecks implements Callable<Integer> {
  /** The most that the mean risk may differ from that on fresh rows, as a share of it. */
  private static final double LIMIT = 0.06;

  private static final int FRESH_ROWS = 20_000;
  private static final double QUANTILE = 1.96;
  private static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.best(2));

  /** Those of the first inputs, which are standard normal: a wave, a line, a kink and a jump. */
  private static final List<DoubleUnaryOperator> CURVES =
      List.of(x -> Math.sin(2 * x), x -> x / 2, Math::abs, x -> x > 0.37 ? 1 : 0);

  /**
   * One kind of problem.
   *
   * @param signal multiplies the curves
   * @param pair multiplies the product of the tanh of the first two inputs
   * @param correlation of each input with the one before
   */
  private record Case(
      String name,
      String loss,
      int rows,
      int inputs,
      double signal,
      double pair,
      double correlation) {}

  private static final List<Case> CASES =
      List.of(
          new Case("Pure noise", "squared", 500, 10, 0, 0, 0),
          new Case("Pure noise", "squared", 200, 40, 0, 0, 0),
          new Case("Pure noise", "logistic", 500, 10, 0, 0, 0),
          new Case("Curves", "squared", 300, 10, 1, 0, 0),
          new Case("Curves", "squared", 300, 60, 1, 0, 0),
          new Case("Curves of correlated inputs", "squared", 1000, 8, 1, 0, 0.8),
          new Case("Curves and a pair", "squared", 1000, 8, 1, 2, 0),
          new Case("Curves and a pair", "squared", 20_000, 6, 1, 2, 0),
          new Case("Curves and a pair", "logistic", 2000, 8, 1, 2, 0),
          new Case("Curves and a pair", "poisson", 2000, 8, 0.5, 1, 0));

  @Option(names = "--trials", description = "For each case (default: 20).")
  int trials = 20;

  @Option(names = "--first", description = "The first seed (default: 0).")
  int first;

  @Override
  public Integer call() {
    Markdown.header(
        "Truth | Loss | Rows × inputs | Risk over that on fresh rows | Wave | Line | Kink | Jump |"
            + " No effect");
    double worst = 0;
    for (Case each : CASES) {
      Criterion criterion = Criterion.of(CONTEXT.create(Loss.KIND, each.loss()));
      Metric metric = each.loss().equals("poisson") ? Metric.DEVIANCE : criterion.metric();
      Layout.Named layout =
          new Layout.Named(
              IntStream.range(0, each.inputs())
                  .<Feature>mapToObj(j -> new Feature.Numeric("x" + j, 0))
                  .toList(),
              Optional.empty(),
              false,
              Conventions.USUAL);
      Samples fresh = draw(each, FRESH_ROWS, -1);
      double estimated = 0;
      double actual = 0;
      List<DoubleSummaryStatistics> covered =
          Stream.generate(DoubleSummaryStatistics::new).limit(CURVES.size() + 1).toList();
      for (int seed = first; seed < first + trials; seed++) {
        AdditiveEstimator.Result result =
            new AdditiveEstimator(
                    criterion, AdditiveOptions.DEFAULT, metric, 0, share -> {}, CONTEXT.algebra())
                .fit(layout, draw(each, each.rows(), seed), Optional.empty());
        AdditiveModel model = result.solution().models().get(0);
        estimated += result.risk().value();
        actual +=
            criterion
                .scorer(metric, fresh, Optional.empty())
                .apply(new double[][] {model.link(fresh.features(), CONTEXT.algebra())})
                .value();
        model.terms().stream()
            .filter(term -> term.axes().size() == 1)
            .forEach(
                term -> {
                  int input =
                      each.signal() == 0
                          ? CURVES.size()
                          : Math.min(CURVES.size(), term.axes().get(0).column());
                  covered
                      .get(input)
                      .accept(
                          coverage(
                              term,
                              x ->
                                  input < CURVES.size()
                                      ? each.signal() * CURVES.get(input).applyAsDouble(x)
                                      : 0));
                });
      }
      worst = Math.max(worst, Math.abs(estimated / actual - 1));
      Markdown.row(
          Stream.concat(
                  Stream.of(
                      each.name(),
                      Markdown.code(each.loss()),
                      String.format(Locale.ROOT, "%,d × %d", each.rows(), each.inputs()),
                      String.format(Locale.ROOT, "%.3f", estimated / actual)),
                  covered.stream().map(Markdown::percent))
              .toArray(String[]::new));
    }
    return worst <= LIMIT ? 0 : 1;
  }

  /**
   * The share of the training rows at whose knots the 95% band holds the true curve, centred alike.
   */
  private static double coverage(AdditiveTerm term, DoubleUnaryOperator curve) {
    double[] truth = Arrays.stream(term.axes().get(0).knots()).map(curve).toArray();
    double mean = Vectors.sum(Vectors.product(truth, term.shares()));
    return Vectors.sum(
        Vectors.of(
            truth.length,
            k ->
                Math.abs(term.values()[k] - (truth[k] - mean)) <= QUANTILE * term.errors()[k]
                    ? term.shares()[k]
                    : 0));
  }

  private static Samples draw(Case each, int rows, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[][] columns = new double[each.inputs()][];
    for (int j = 0; j < columns.length; j++) {
      double[] own = Vectors.gaussian(rows, random);
      columns[j] =
          j == 0
              ? own
              : Vectors.plus(
                  Vectors.scaled(Math.sqrt(1 - Math.pow(each.correlation(), 2)), own),
                  each.correlation(),
                  columns[j - 1]);
    }
    return Samples.of(
        DenseMatrix.wrapColumns(rows, columns),
        Vectors.of(
            rows,
            i -> {
              double curves =
                  Vectors.sum(
                          Vectors.of(
                              CURVES.size(), j -> CURVES.get(j).applyAsDouble(columns[j][i])))
                      - 1;
              return label(
                  each.loss(),
                  each.signal() * curves
                      + each.pair() * Math.tanh(columns[0][i]) * Math.tanh(columns[1][i]),
                  random);
            }));
  }

  private static double label(String loss, double link, SplittableRandom random) {
    if (!loss.equals("poisson")) {
      return loss.equals("squared")
          ? link + random.nextGaussian()
          : random.nextDouble() * (1 + Math.exp(-link)) < 1 ? 1 : -1;
    }
    int count = 0;
    for (double left = Math.exp(link) - random.nextExponential();
        left > 0;
        left -= random.nextExponential()) {
      count++;
    }
    return count;
  }
}
