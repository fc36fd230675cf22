package org.onsager.benchmarks.suite;

import com.google.common.collect.ObjectArrays;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.FitResult;
import org.onsager.app.Fitting;
import org.onsager.app.Onsager;
import org.onsager.app.result.Intervals;
import org.onsager.benchmarks.data.Checkout;
import org.onsager.benchmarks.data.Csv;
import org.onsager.benchmarks.data.Labels;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.plugin.Spec;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Plants signals in real designs, and counts how often the intervals hold them. */
@Command(
    name = "intervals",
    description = "Coverage of --intervals, and the shares of --stability, with planted signals.")
public final class Coverage implements Callable<Integer> {
  private static final double LEVEL = 0.95;
  private static final int HALVES = 20;

  @Option(names = "--seed", description = "For the rows, the signals and the noise. Default: 0.")
  int seed;

  @Option(
      names = "--data",
      paramLabel = "FOLDER",
      description = "Holds dna, wdbc and riboflavin. Default: ../shared/data.")
  Path folder = Checkout.resolve("../shared/data");

  @Option(
      names = "--trials",
      paramLabel = "FACTOR",
      description = "Multiplies the trials. Default: 1.")
  double effort = 1;

  @Option(
      names = "--only",
      paramLabel = "PATTERN",
      description = "Only the penalised fits whose file and loss match, as in 'dna.*logistic'.")
  Pattern only = Pattern.compile("");

  private final Onsager onsager = Onsager.create();
  private final Map<String, Matrix> designs = new HashMap<>();

  /** So many signals have this size, on standardised columns, and random signs. */
  private record Case(String file, int rows, String loss, int signals, double size, int trials) {
    static final String TITLES = "Design | Rows | Loss | Signals | ";

    String[] cells(String... more) {
      String design = Markdown.code(file.replaceAll("\\..*", ""));
      String[] own = {design, "" + rows, loss, signals + " × " + Numbers.exact(size)};
      return ObjectArrays.concat(own, more, String.class);
    }
  }

  private static final String DNA = "dna.csv.gz";
  private static final String WDBC = "wdbc.csv";
  private static final String RIBOFLAVIN = "riboflavin.csv";

  private static final List<Case> PENALISED =
      List.of(
          new Case(DNA, 200, "squared", 5, 0.3, 100),
          new Case(DNA, 200, "squared", 90, 0.15, 40),
          new Case(DNA, 200, "poisson", 5, 0.2, 100),
          new Case(DNA, 200, "poisson", 5, 0.8, 40),
          new Case(DNA, 200, "logistic", 5, 0.5, 100),
          new Case(DNA, 200, "logistic", 5, 1, 100),
          new Case(DNA, 200, "logistic", 5, 2, 100),
          new Case(DNA, 200, "cox", 5, 0.5, 40),
          new Case(DNA, 200, "multinomial", 5, 1, 30),
          new Case(WDBC, 569, "squared", 5, 0.5, 100),
          new Case(WDBC, 100, "squared", 5, 0.5, 100),
          new Case(WDBC, 569, "poisson", 5, 0.2, 100),
          new Case(WDBC, 569, "logistic", 5, 1, 100),
          new Case(WDBC, 150, "cox", 5, 0.5, 100),
          new Case(RIBOFLAVIN, 71, "squared", 5, 1, 20),
          new Case(RIBOFLAVIN, 71, "poisson", 5, 0.4, 10),
          new Case(RIBOFLAVIN, 71, "logistic", 5, 1, 30));

  private static final List<Case> UNPENALISED =
      List.of(new Case(DNA, 1800, "logistic", 5, 1, 60), new Case(DNA, 900, "logistic", 5, 1, 60));

  @Override
  public Integer call() throws IOException {
    for (String file : List.of(DNA, WDBC, RIBOFLAVIN)) {
      designs.put(file, read(folder.resolve(file)));
    }
    Markdown.header(Case.TITLES + Tally.TITLES);
    for (Case each : PENALISED) {
      if (!only.matcher(each.file() + " " + each.loss()).find()) {
        continue;
      }
      Tally tally = new Tally();
      int trials =
          run(
              each,
              trial ->
                  tally.add(
                      trial,
                      trial.fitting().lambda(1).intervals().run().intervals().orElseThrow()));
      Markdown.row(each.cells(tally.cells(trials)));
    }
    if (!only.pattern().isEmpty()) {
      return 0;
    }
    Markdown.header(Case.TITLES + Tally.TITLES + " | Signals in classical intervals");
    UNPENALISED.forEach(this::unpenalised);
    Markdown.header(
        Case.TITLES + "λ of a half | Share of a signal | Share of a null | Nulls at 0.6 or more");
    Stream.of(new Case(DNA, 200, "squared", 5, 0.3, 30), new Case(DNA, 200, "logistic", 5, 1, 30))
        .forEach(this::stability);
    return 0;
  }

  private void unpenalised(Case each) {
    Tally tally = new Tally();
    DoubleSummaryStatistics classical = new DoubleSummaryStatistics();
    int trials =
        run(
            each,
            trial -> {
              FitResult result = trial.fitting().penalty(Spec.of("none")).intervals().run();
              tally.add(trial, result.intervals().orElseThrow());
              Map<String, Double> errors = result.inference().orElseThrow().coefficients();
              result
                  .model()
                  .coefficients()
                  .forEach(
                      (name, value) -> {
                        if (trial.truth(name) != 0) {
                          classical.accept(
                              Math.abs(value - trial.truth(name))
                                      <= 1.96 * Objects.requireNonNull(errors.get(name))
                                  ? 1
                                  : 0);
                        }
                      });
            });
    Markdown.row(each.cells(ObjectArrays.concat(tally.cells(trials), Markdown.percent(classical))));
  }

  /** A λ that is given is used as it is, which shows what the tuned one's factor does. */
  private void stability(Case each) {
    for (boolean scaled : new boolean[] {false, true}) {
      DoubleSummaryStatistics signals = new DoubleSummaryStatistics();
      DoubleSummaryStatistics nulls = new DoubleSummaryStatistics();
      DoubleSummaryStatistics stable = new DoubleSummaryStatistics();
      run(
          each,
          trial -> {
            Fitting fitting =
                scaled ? trial.fitting() : trial.fitting().lambda(trial.fitting().run().lambda());
            Map<String, Double> shares = fitting.stability(HALVES).run().stability();
            shares.forEach(
                (name, share) -> (trial.truth(name) == 0 ? nulls : signals).accept(share));
            stable.accept(
                (double)
                    shares.keySet().stream()
                        .filter(
                            name -> trial.truth(name) == 0 && shares.getOrDefault(name, 0.0) >= 0.6)
                        .count());
          });
      Markdown.row(
          each.cells(
              scaled ? "√2 × tuned" : "tuned",
              Markdown.percent(signals),
              Markdown.percent(nulls),
              Numbers.rounded(stable.getAverage(), 2)));
    }
  }

  private int run(Case each, Consumer<Trial> body) {
    int trials = (int) Math.max(1, Math.round(effort * each.trials()));
    SplittableRandom random = new SplittableRandom(seed);
    for (int k = 0; k < trials; k++) {
      body.accept(new Trial(each, random.split()));
    }
    return trials;
  }

  private static Matrix read(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw InvalidInputException.of("%s does not exist. Give its folder with --data.", file);
    }
    if (!file.toString().endsWith(".gz")) {
      return Csv.read(file).features();
    }
    Path plain = Files.createTempFile("design", ".csv");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      Files.copy(in, plain, StandardCopyOption.REPLACE_EXISTING);
      return Csv.read(plain).features();
    } finally {
      Files.delete(plain);
    }
  }

  /** Fresh rows, signals and noise. Of three classes, only the last has signals. */
  private final class Trial {
    private final String loss;
    private final double[] coefficients;
    private final Samples samples;

    Trial(Case each, SplittableRandom random) {
      Matrix all = Objects.requireNonNull(designs.get(each.file()));
      Matrix rows =
          all.selectRows(
              random.ints(0, all.rows()).distinct().limit(each.rows()).sorted().toArray());
      ColumnMoments[] moments =
          ColumnMoments.of(rows, Vectors.filled(each.rows(), 1.0 / each.rows()), onsager.algebra());
      Matrix matrix =
          rows.standardized(
              Vectors.of(moments.length, j -> moments[j].mean()),
              Vectors.of(moments.length, j -> moments[j].deviation()),
              onsager.algebra());
      this.loss = each.loss();
      this.coefficients = new double[moments.length];
      for (int j : random.ints(0, moments.length).distinct().limit(each.signals()).toArray()) {
        coefficients[j] = random.nextBoolean() ? each.size() : -each.size();
      }
      double[] links = matrix.times(coefficients, onsager.algebra());
      double[] labels = Vectors.of(links.length, i -> draw(links[i], random));
      if (loss.equals("cox")) {
        double[] ends = Vectors.of(links.length, i -> 3 * random.nextExponential());
        this.samples =
            Samples.of(matrix, labels)
                .withResponses(
                    Vectors.of(ends.length, i -> Math.min(labels[i], ends[i])),
                    Vectors.of(ends.length, i -> labels[i] < ends[i] ? 1 : 0));
      } else {
        this.samples = Samples.of(matrix, labels);
      }
    }

    private double draw(double link, SplittableRandom random) {
      return switch (loss) {
        case "squared" -> link + random.nextGaussian();
        case "logistic" -> Labels.logistic(link, random);
        case "multinomial" -> Labels.ofThree(link, random);
        case "cox" -> random.nextExponential() * Math.exp(-link);
        default -> Labels.count(Math.exp(link + 0.5), random);
      };
    }

    Fitting fitting() {
      return onsager.fit(samples).loss(Spec.of(loss));
    }

    /** Of a name such as x7, or 2:x7. */
    double truth(String name) {
      return name.startsWith("1:")
          ? 0
          : coefficients[Integer.parseInt(name.substring(name.indexOf('x') + 1)) - 1];
    }
  }

  private static final class Tally {
    static final String TITLES =
        "Trials | Signals covered | Nulls covered | Width | Found | False discoveries";

    private final DoubleSummaryStatistics signals = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics nulls = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics found = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics falseShares = new DoubleSummaryStatistics();
    private final List<Double> widths = new ArrayList<>();

    void add(Trial trial, Intervals intervals) {
      int discoveries = 0;
      int wrong = 0;
      for (Map.Entry<String, Intervals.Interval> each : intervals.coefficients().entrySet()) {
        Intervals.Interval interval = each.getValue();
        double truth = trial.truth(each.getKey());
        int discovered = interval.adjustedP() <= 1 - LEVEL ? 1 : 0;
        (truth == 0 ? nulls : signals)
            .accept(interval.low() <= truth && truth <= interval.high() ? 1 : 0);
        widths.add(interval.high() - interval.low());
        discoveries += discovered;
        if (truth == 0) {
          wrong += discovered;
        } else {
          found.accept(discovered);
        }
      }
      falseShares.accept((double) wrong / Math.max(1, discoveries));
    }

    String[] cells(int trials) {
      Collections.sort(widths);
      return new String[] {
        "" + trials,
        Markdown.percent(signals),
        Markdown.percent(nulls),
        Numbers.rounded(widths.get(widths.size() / 2), 2),
        Markdown.percent(found),
        Markdown.percent(falseShares)
      };
    }
  }
}
