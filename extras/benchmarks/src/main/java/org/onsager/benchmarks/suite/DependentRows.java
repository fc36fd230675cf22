package org.onsager.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.onsager.app.Fitting;
import org.onsager.app.Onsager;
import org.onsager.benchmarks.data.Labels;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Errors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Counts how often the intervals of rows in groups, or in time, exclude a true 0. */
@Command(
    name = "dependence",
    description = "False positives of --intervals with --fold-column and --time-column.")
public final class DependentRows implements Callable<Integer> {
  private static final double ALPHA = 0.05;

  @Option(names = "--seed", description = "For the rows and the noise. Default: 0.")
  int seed;

  @Option(names = "--trials", description = "For each line. Default: 40.")
  int trials = 40;

  @Option(names = "--only", description = "The lines whose rows or loss contain this text.")
  String only = "";

  private final Onsager onsager = Onsager.create();

  /** Draws a column, given the number of rows. */
  private interface Series {
    double[] draw(int rows, SplittableRandom random);
  }

  /**
   * The link is one independent input, plus the shared noise. The other inputs have no effect.
   *
   * @param size the rows of a group, or 0 for rows in time
   */
  private record Case(
      String name, int rows, int size, int nulls, Series input, Series noise, String loss) {
    Case under(String other) {
      return new Case(name, rows, size, nulls, input, noise, other);
    }
  }

  private static Series fixedWithin(int size, double deviation) {
    return (rows, random) -> {
      double[] values = Vectors.gaussian(rows, random);
      return Vectors.of(rows, i -> deviation * values[i / size]);
    };
  }

  private static Series autoregressive(double memory, double step) {
    return (rows, random) -> {
      double[] values = Vectors.scaled(step, Vectors.gaussian(rows, random));
      for (int i = 1; i < rows; i++) {
        values[i] += memory * values[i - 1];
      }
      return values;
    };
  }

  private static Case groups(
      String name, int count, int size, int nulls, int fixed, double effect) {
    return new Case(
        name,
        count * size,
        size,
        nulls,
        fixedWithin(fixed, 1),
        fixedWithin(size, effect),
        "squared");
  }

  private static Case days(String name, int rows, double input, double noise, double step) {
    return new Case(
        name, rows, 0, 4, autoregressive(input, 1), autoregressive(noise, step), "squared");
  }

  private static List<Case> cases() {
    Case patients = groups("50 groups of 10, 5 inputs fixed in each", 50, 10, 5, 10, 1.5);
    Case walks = days("730 days, random walks on a random walk", 730, 1, 1, 0.2);
    List<Case> cases = new ArrayList<>();
    cases.add(groups("50 groups of 10, 39 inputs fixed in each", 50, 10, 39, 10, 1.5));
    cases.add(groups("30 groups of 5, 100 inputs fixed in each", 30, 5, 100, 5, 1.5));
    cases.add(groups("40 groups of 5, 80 inputs that vary", 40, 5, 80, 1, 1.5));
    cases.add(groups("8 groups of 40, 2 inputs fixed in each", 8, 40, 2, 40, 1.5));
    cases.add(groups("5 folds of 60 independent rows", 5, 60, 10, 1, 0));
    List<String> losses = List.of("squared", "logistic", "multinomial", "cox");
    losses.forEach(loss -> cases.add(patients.under(loss)));
    losses.forEach(loss -> cases.add(walks.under(loss)));
    cases.add(days("100 days, random walks on a random walk", 100, 1, 1, 1));
    cases.add(days("730 days, random walks on a faint random walk", 730, 1, 1, 0.02));
    cases.add(days("730 days, all autocorrelated at 0.95", 730, 0.95, 0.95, 0.5));
    cases.add(days("730 days, all autocorrelated at 0.5", 730, 0.5, 0.5, 1));
    cases.add(days("730 days, random walks on independent noise", 730, 1, 0, 0));
    return cases;
  }

  @Override
  public Integer call() throws IOException {
    Markdown.header("Rows | Loss | Undeclared | No penalty | Lasso | Signal found");
    Path file = Files.createTempFile("dependent", ".csv");
    try {
      for (Case each : cases()) {
        if ((each.name() + " " + each.loss()).contains(only)) {
          measure(each, file);
        }
      }
    } finally {
      Files.delete(file);
    }
    return 0;
  }

  private void measure(Case each, Path file) throws IOException {
    DoubleSummaryStatistics undeclared = new DoubleSummaryStatistics();
    DoubleSummaryStatistics plain = new DoubleSummaryStatistics();
    DoubleSummaryStatistics lasso = new DoubleSummaryStatistics();
    DoubleSummaryStatistics found = new DoubleSummaryStatistics();
    SplittableRandom random = new SplittableRandom(seed);
    for (int trial = 0; trial < trials; trial++) {
      Files.write(file, lines(each, random.split()));
      if (each.size() == 0 || each.nulls() < each.rows() / 2) {
        Spec none = Spec.of("none");
        tally(
            fitting(each, file).ignore("unit").errors(Errors.CLASSICAL).penalty(none),
            undeclared,
            new DoubleSummaryStatistics());
        tally(declared(each, file).penalty(none), plain, new DoubleSummaryStatistics());
      }
      tally(declared(each, file).lambda(1), lasso, found);
    }
    Markdown.row(
        each.name(),
        each.loss(),
        Markdown.percent(undeclared),
        Markdown.percent(plain),
        Markdown.percent(lasso),
        Markdown.percent(found));
  }

  private Fitting fitting(Case each, Path file) {
    Fitting fitting = onsager.fit(file).target("y").loss(Spec.of(each.loss()));
    return each.loss().equals("cox") ? fitting.event("event") : fitting;
  }

  private Fitting declared(Case each, Path file) {
    Fitting fitting = fitting(each, file);
    return each.size() == 0 ? fitting.timeColumn("unit") : fitting.foldColumn("unit");
  }

  /** Of three classes, only the last has the signal. */
  private static void tally(
      Fitting fitting, DoubleSummaryStatistics nulls, DoubleSummaryStatistics signals) {
    fitting
        .intervals()
        .run()
        .intervals()
        .orElseThrow()
        .coefficients()
        .forEach(
            (name, interval) ->
                (name.equals("x0") || name.equals("2:x0") ? signals : nulls)
                    .accept(interval.p() <= ALPHA ? 1 : 0));
  }

  private static List<String> lines(Case each, SplittableRandom random) {
    List<double[]> inputs = new ArrayList<>(List.of(Vectors.gaussian(each.rows(), random)));
    IntStream.range(0, each.nulls())
        .forEach(j -> inputs.add(each.input().draw(each.rows(), random)));
    double[] noise = each.noise().draw(each.rows(), random);
    double mean = Vectors.mean(noise);
    boolean survival = each.loss().equals("cox");
    List<String> lines = new ArrayList<>();
    lines.add(
        IntStream.range(0, inputs.size()).mapToObj(j -> "x" + j).collect(Collectors.joining(","))
            + (survival ? ",unit,y,event" : ",unit,y"));
    for (int i = 0; i < each.rows(); i++) {
      int row = i;
      lines.add(
          inputs.stream().map(input -> input[row] + ",").collect(Collectors.joining())
              + i / Math.max(1, each.size())
              + ","
              + response(each.loss(), inputs.get(0)[i] + noise[i] - mean, random));
    }
    return lines;
  }

  private static String response(String loss, double link, SplittableRandom random) {
    return switch (loss) {
      case "logistic" -> Labels.logistic(link, random) > 0 ? "1" : "0";
      case "multinomial" -> "" + Labels.ofThree(link, random);
      case "cox" -> {
        double time = random.nextExponential() * Math.exp(-link);
        double end = 3 * random.nextExponential();
        yield Math.min(time, end) + (time < end ? ",1" : ",0");
      }
      default -> "" + (link + random.nextGaussian());
    };
  }
}
