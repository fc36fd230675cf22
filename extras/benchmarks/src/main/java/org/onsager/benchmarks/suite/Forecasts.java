package org.onsager.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Design;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.LearningCurve;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.algorithms.solver.Auto;
import org.onsager.algorithms.tune.AutoTuner;
import org.onsager.benchmarks.data.Csv;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;
import org.onsager.losses.Logistic;
import org.onsager.losses.Squared;
import org.onsager.regularizers.Lasso;
import org.onsager.regularizers.Ridge;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Sets the forecast of R(4n)/R(n) beside refits, and beside the plain replica formula. */
@Command(name = "forecast", description = "Compares forecasts of the risk with refits.")
public final class Forecasts implements Callable<Integer> {
  private static final int SUBSAMPLES = 20;
  private static final int FACTOR = 4;
  private static final int MAX_TEST_ROWS = 2500;

  private final LinearAlgebra algebra = LinearAlgebra.best(1);

  @Parameters(
      paramLabel = "NAME-ROWS.csv",
      arity = "1..*",
      description = "Numbers with the label last. Labels of 0 and 1 get the logistic loss.")
  List<Path> files = List.of();

  /** One subsample: the least test risks at n and 4n rows, and two forecasts of their ratio. */
  private record Trial(double today, double later, double forecast, double plain) {}

  @Override
  public Integer call() throws IOException {
    Markdown.header("Data | Penalty | Refits | Forecast | Scatter | Plain formula");
    double[] misses = new double[2];
    for (Path file : files) {
      String name = String.valueOf(file.getFileName()).replace(".csv", "");
      int rows = Integer.parseInt(name.substring(name.lastIndexOf('-') + 1));
      Samples table = Csv.read(file);
      boolean classes = Arrays.stream(table.labels()).allMatch(label -> label == 0 || label == 1);
      Samples all =
          classes
              ? Samples.of(
                  table.features(), Vectors.of(table.rows(), i -> 2 * table.labels()[i] - 1))
              : table;
      for (Regularizer penalty : List.of(new Lasso(), new Ridge())) {
        List<Trial> trials =
            IntStream.range(0, SUBSAMPLES)
                .parallel()
                .mapToObj(
                    seed ->
                        trial(all, rows, classes ? new Logistic() : new Squared(), penalty, seed))
                .toList();
        double truth =
            trials.stream().mapToDouble(Trial::later).sum()
                / trials.stream().mapToDouble(Trial::today).sum();
        double[] forecasts = trials.stream().mapToDouble(Trial::forecast).toArray();
        double mean = Vectors.mean(forecasts);
        double plain = trials.stream().mapToDouble(Trial::plain).average().orElseThrow();
        misses[0] += Math.abs(mean - truth) / (2 * files.size());
        misses[1] += Math.abs(plain - truth) / (2 * files.size());
        Markdown.row(
            name,
            penalty.spec().toString(),
            Markdown.number(truth),
            Markdown.number(mean),
            Markdown.number(
                Vectors.norm(Vectors.of(SUBSAMPLES, k -> forecasts[k] - mean))
                    / Math.sqrt(SUBSAMPLES - 1)),
            Markdown.number(plain));
      }
    }
    Markdown.row("Mean miss", "", "", Markdown.number(misses[0]), "", Markdown.number(misses[1]));
    return 0;
  }

  private Trial trial(Samples all, int rows, Loss loss, Regularizer penalty, int seed) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, all.rows()).boxed().toList());
    Collections.shuffle(order, new Random(seed));
    int more = FACTOR * rows;
    Samples test = select(all, order.subList(more, Math.min(all.rows(), more + MAX_TEST_ROWS)));
    Estimator estimator = new Estimator(loss, penalty, new Auto(algebra), algebra);
    Samples few = select(all, order.subList(0, rows));
    Design design = estimator.design(few);
    TunedFit tuned = design.tune(List.of(penalty), new AutoTuner(), TuningOptions.DEFAULT);
    List<Fit> later =
        estimator
            .tune(select(all, order.subList(0, more)), new AutoTuner(), TuningOptions.DEFAULT)
            .path();
    double today = tuned.risk().value();
    return new Trial(
        least(tuned.path(), loss, test),
        least(later, loss, test),
        LearningCurve.of(design, tuned).orElseThrow().at(more).orElseThrow() / today,
        plain(design.problem(penalty).orElseThrow(), tuned, few) / today);
  }

  private static Samples select(Samples all, List<Integer> rows) {
    return all.selectRows(rows.stream().mapToInt(row -> row).sorted().toArray());
  }

  private double least(List<Fit> path, Loss loss, Samples test) {
    return path.stream()
        .filter(fit -> fit.solution().converged())
        .mapToDouble(fit -> error(fit, loss, test))
        .min()
        .orElseThrow();
  }

  private double error(Fit fit, Loss loss, Samples rows) {
    return (loss.isLeastSquares() ? 2.0 : 1.0)
        * loss.total(fit.model().link(rows.features(), algebra), rows.labels(), rows.weights())
        / rows.rows();
  }

  /** The least over every λ with d₁ below ½ and the chosen one, each with its own exact traces. */
  private double plain(Problem problem, TunedFit tuned, Samples rows) {
    double least = Double.POSITIVE_INFINITY;
    for (int k = 0; k < tuned.path().size(); k++) {
      if (tuned.assessment().risks().get(k).isPresent()) {
        Fit fit = tuned.path().get(k);
        double[][] hat = hat(problem, fit);
        int size = hat.length;
        double first = Vectors.sum(Vectors.of(size, j -> hat[j][j])) / rows.rows();
        double second =
            Vectors.sum(
                    Vectors.of(size * size, j -> hat[j / size][j % size] * hat[j % size][j / size]))
                / rows.rows();
        double variance = 1 - (1 - first) * (1 - first) / (1 - 2 * first + second);
        double risk = tuned.assessment().risk(k).value();
        double gain =
            (risk - error(fit, problem.loss(), rows))
                * variance
                / (first * (2 - first))
                * (FACTOR - 1)
                / (FACTOR - variance);
        least =
            first < 0.5 || k == tuned.chosen()
                ? Math.min(least, risk - (first > 0 ? gain : 0))
                : least;
      }
    }
    return least;
  }

  /** H⁻¹AᵀDA on the support, which has the hat matrix's traces. */
  private double[][] hat(Problem problem, Fit fit) {
    double[] x = fit.solution().optimum().coefficients();
    int[] support = Vectors.support(x);
    if (support.length == 0) {
      return new double[0][];
    }
    Matrix used = problem.design().toMatrix(algebra).selectColumns(support);
    double[] links = used.times(Vectors.select(x, support), algebra);
    Loss.Derivatives derivatives = problem.loss().derivatives().orElseThrow();
    double[][] gram =
        used.gram(
            Vectors.of(
                links.length,
                i -> problem.weights()[i] * derivatives.second(links[i], problem.labels()[i])),
            algebra);
    double bend = problem.penalty().regularizer() instanceof Ridge ? fit.lambda() : 0;
    double[][] hessian = Arrays.stream(gram).map(double[]::clone).toArray(double[][]::new);
    IntStream.range(0, support.length)
        .forEach(j -> hessian[j][j] += bend * problem.penalty().factor(support[j]) + 1e-12);
    return Arrays.stream(gram)
        .map(Cholesky.ofSemidefinite(hessian, algebra).orElseThrow()::solve)
        .toArray(double[][]::new);
  }
}
