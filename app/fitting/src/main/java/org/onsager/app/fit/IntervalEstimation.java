package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.StandardErrors;
import org.onsager.algorithms.inference.ChiSquare;
import org.onsager.algorithms.inference.CorrectedLogistic;
import org.onsager.algorithms.inference.Debiasing;
import org.onsager.algorithms.inference.HalfSamples;
import org.onsager.algorithms.inference.Observations;
import org.onsager.algorithms.inference.Wald;
import org.onsager.algorithms.inference.WholeTerms;
import org.onsager.app.io.Options;
import org.onsager.app.result.Inference;
import org.onsager.app.result.Intervals;
import org.onsager.app.result.TermTest;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.NoAnswerException;
import org.onsager.core.Numbers;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;

/** Chooses how a fit gets its intervals, and names them. */
final class IntervalEstimation {

  /** Multiply-adds: about a minute on two cores. */
  private static final double MAX_WORK = 2e11;

  /**
   * Below so many observations to a coefficient, the large-sample errors of a curved loss mislead.
   */
  private static final double MANY_ROWS = 10;

  private static final Message PILOT_FAILED =
      Message.format("%s starts from a tuned lasso, which failed here. ", Options.INTERVALS);

  private final Significance fit;
  private final Samples rows;
  private final boolean intercept;
  private final double level;
  private final List<String> asked;
  private final List<String> columns;
  private final double[] factors;

  /** By column, what its coefficient is called here; a reference level has no entry. */
  private final Map<String, String> titles;

  /** With no names, for all columns. */
  IntervalEstimation(Significance fit, List<String> asked) {
    this.fit = fit;
    this.rows = fit.data().samples();
    this.intercept = fit.request().intercept();
    this.level = fit.request().find(Options.LEVEL).orElse(WaldIntervals.DEFAULT_LEVEL);
    this.asked = asked;
    this.columns = fit.layout().names();
    this.factors = fit.factors();
    this.titles = ReferenceLevels.of(fit.layout(), intercept || !fit.loss().hasIntercept());
  }

  private boolean isPenalized() {
    return Vectors.largest(factors) > 0;
  }

  void check() {
    if (!(level > 0 && level < 1)) {
      throw InvalidInputException.of(
          "%s must lie between 0 and 1, as 0.95 does, and %s does not.",
          Options.LEVEL, Numbers.exact(level));
    }
    if (!fit.loss().isSmooth()) {
      throw new InvalidInputException(
          Message.format(
                  "%s needs a smooth loss, and '%s' has a kink.",
                  Options.INTERVALS, fit.loss().spec())
              .mend(
                  "Use one such as %s, or ask for %s.",
                  fit.loss().classifies() ? "logistic" : "huber", Options.STABILITY));
    }
    if (isPenalized() && !new HalfSamples(fit.loss(), rows, Optional.empty()).canHalve()) {
      throw new InvalidInputException(
          Message.format(
                  "%s holds rows out to tune a lasso, so it needs two rows, and two of each class.",
                  Options.INTERVALS)
              .mend("Merge the rare ones, or leave it out."));
    }
    double observations = Observations.of(fit.loss(), rows).count();
    if (isPenalized() && fit.loss().fits(Responses.Kind.SURVIVAL) && titles.size() > observations) {
      throw new InvalidInputException(
          Message.format(
                  "%s for survival times needs at least as many rows as columns, or its p-values"
                      + " are far too small.",
                  Options.INTERVALS)
              .mend(
                  "Leave columns out with %s, or ask for %s.", Options.IGNORE, Options.STABILITY));
    }
    int count = wanted().length;
    if (asked.isEmpty()
        && isPenalized()
        // The work that a single column needs cannot be saved.
        && Debiasing.work(fit.loss(), rows, factors, count)
            > MAX_WORK + 2 * Debiasing.work(fit.loss(), rows, factors, 1)) {
      throw new InvalidInputException(
          Message.format(
                  "Intervals for all %s columns would take too long: each needs a regression on the"
                      + " others.",
                  count)
              .mend(
                  "Name those that you want, as in %s, or ask for %s.",
                  Options.list(Options.INTERVALS, columns.subList(0, 2)), Options.STABILITY));
    }
  }

  /** The columns that were asked for, less the reference levels. */
  private int[] wanted() {
    Set<String> names = new HashSet<>(asked.isEmpty() ? titles.keySet() : Set.of());
    Map<String, List<String>> known = asked.isEmpty() ? Map.of() : knownNames();
    for (String name : asked) {
      String match = ColumnSettings.match(name, known.keySet(), Options.INTERVALS);
      List<String> own =
          known.getOrDefault(match, List.of()).stream().filter(titles::containsKey).toList();
      if (own.isEmpty()) {
        throw new InvalidInputException(
            Message.format(
                    "In %s: '%s' is the reference level, with which the others are compared.",
                    Options.INTERVALS, name)
                .mend("Name another level, or the whole input."));
      }
      names.addAll(own);
    }
    return IntStream.range(0, columns.size()).filter(j -> names.contains(columns.get(j))).toArray();
  }

  /** The columns that each name stands for. */
  private Map<String, List<String>> knownNames() {
    Map<String, List<String>> known = new LinkedHashMap<>(fit.layout().groups());
    columns.forEach(column -> known.putIfAbsent(column, List.of(column)));
    titles.forEach((column, title) -> known.putIfAbsent(title, List.of(column)));
    return known;
  }

  Intervals of(Choice.Penalized choice, Consumer<Message> notices) {
    Set<Integer> constant = Set.copyOf(choice.fit().constantColumns());
    int[] wanted = Arrays.stream(wanted()).filter(j -> !constant.contains(j)).toArray();
    int varying = columns.size() - constant.size();
    Map<String, int[]> terms = wholeTerms(wanted);
    if (choice.inferences().isEmpty()) {
      Debiasing.Result found = debiased(wanted, terms.values(), constant, notices);
      return named(
          "debiased",
          wanted,
          found.estimates(),
          WaldIntervals.named(terms.keySet(), found.tests()),
          notices);
    }
    Optional<Loss> corrected =
        fit.loss().scalar().filter(loss -> CorrectedLogistic.isNeeded(loss, rows, varying));
    List<Map<Integer, Wald>> estimates =
        corrected.isPresent()
            ? List.of(
                CorrectedLogistic.estimate(
                    corrected.get(),
                    rows,
                    intercept,
                    choice.fit().model(),
                    wanted,
                    fit.dependenceOfErrors(),
                    fit.algebra()))
            : classical(choice, wanted, varying, notices);
    WholeTerms.Covariance covariance =
        corrected.isPresent()
            ? WholeTerms.Covariance.LARGER
            : choice.inferences().get(0).method() == StandardErrors.Method.SANDWICH
                ? WholeTerms.Covariance.SANDWICH
                : WholeTerms.Covariance.MODEL;
    List<Optional<ChiSquare>> tests =
        WholeTerms.of(
            fit.loss(),
            rows,
            intercept,
            choice.fit().models(),
            estimates,
            List.copyOf(terms.values()),
            covariance,
            fit.dependenceOfErrors(),
            fit.algebra());
    return named(
        corrected.isPresent() ? "corrected" : WaldIntervals.CLASSICAL,
        wanted,
        estimates,
        WaldIntervals.named(terms.keySet(), tests),
        notices);
  }

  /**
   * The wanted columns of each category, spline or product. One of which only a part was asked for
   * is left out.
   */
  private Map<String, int[]> wholeTerms(int[] wanted) {
    Map<String, Integer> places = new HashMap<>();
    columns.forEach(column -> places.put(column, places.size()));
    int[] named = wanted();
    Map<String, int[]> terms = new LinkedHashMap<>();
    fit.layout()
        .groups()
        .forEach(
            (term, names) -> {
              int[] own =
                  names.stream()
                      .filter(titles::containsKey)
                      .mapToInt(name -> places.getOrDefault(name, -1))
                      .toArray();
              if (!names.equals(List.of(term))
                  && Arrays.stream(own).allMatch(j -> Arrays.binarySearch(named, j) >= 0)) {
                terms.put(
                    term,
                    Arrays.stream(own).filter(j -> Arrays.binarySearch(wanted, j) >= 0).toArray());
              }
            });
    return terms;
  }

  private Debiasing.Result debiased(
      int[] wanted, Collection<int[]> terms, Set<Integer> constant, Consumer<Message> notices) {
    if (!isPenalized()) {
      throw new InvalidInputException(
          Message.format(
                  "%s needs the standard errors of this unpenalised fit, and it has none: its"
                      + " columns are dependent or too many, or a coefficient rests on a bound.",
                  Options.INTERVALS)
              .mend(
                  "Leave out the redundant columns or the bound, or use %s.",
                  Options.spec(Options.PENALTY, "lasso")));
    }
    if (wanted.length == 0) {
      return new Debiasing.Result(List.of(), false, List.of());
    }
    int[] kept =
        IntStream.range(0, columns.size())
            .filter(j -> !constant.contains(j) && titles.containsKey(columns.get(j)))
            .toArray();
    Samples reduced =
        new Samples(
            rows.features().selectColumns(kept),
            rows.labels(),
            rows.weights(),
            rows.offsets(),
            rows.counts(),
            rows.responses());
    UnaryOperator<int[]> places =
        some -> Arrays.stream(some).map(j -> Arrays.binarySearch(kept, j)).toArray();
    try {
      Debiasing.Result result =
          Debiasing.estimate(
              fit.loss(),
              reduced,
              intercept,
              Vectors.select(factors, kept),
              places.apply(wanted),
              terms.stream().map(places).toList(),
              fit.dependenceOfErrors(),
              fit.request().control().seed(),
              fit.algebra());
      if (result.separated()) {
        notices.accept(
            Message.of(
                    "The inputs separate the classes, so the rows set no limit on the sizes of the"
                        + " coefficients, and the intervals are rough.")
                .mend("Rank the inputs by %s instead.", Options.STABILITY));
      }
      return new Debiasing.Result(
          result.estimates().stream()
              .map(
                  own ->
                      own.entrySet().stream()
                          .collect(
                              Collectors.toMap(each -> kept[each.getKey()], Map.Entry::getValue)))
              .toList(),
          result.separated(),
          result.tests());
    } catch (InvalidInputException e) {
      throw e.within(PILOT_FAILED);
    } catch (NoAnswerException e) {
      throw new InvalidInputException(
          Message.of(PILOT_FAILED, Objects.toString(e.getMessage())), e);
    }
  }

  private List<Map<Integer, Wald>> classical(
      Choice.Penalized choice, int[] wanted, int varying, Consumer<Message> notices) {
    Observations observations = Observations.of(fit.loss(), rows);
    Inference first = choice.inferences().get(0);

    List<LinearModel> models = choice.fit().models();
    int coefficients = varying * (fit.loss().fits(Responses.Kind.CLASSES) ? models.size() - 1 : 1);
    if (first.method() != StandardErrors.Method.LEAST_SQUARES
        && first.method() != StandardErrors.Method.CLUSTERED
        && first.method() != StandardErrors.Method.SERIAL
        && observations.trials() < MANY_ROWS * coefficients) {
      notices.accept(
          Message.format(
                  "With %s coefficients for %s rows, these intervals may cover less often than"
                      + " their level.",
                  coefficients, Math.round(observations.trials()))
              .mend(
                  "Compare them with the debiased ones of %s.",
                  Options.spec(Options.PENALTY, "lasso")));
    }
    List<Map<Integer, Wald>> estimates = new ArrayList<>();
    for (int k = 0; k < models.size(); k++) {
      Map<Integer, Wald> own = new HashMap<>();
      for (int j : wanted) {
        Double error = choice.inferences().get(k).coefficients().get(columns.get(j));
        if (error != null) {
          own.put(
              j,
              new Wald(
                  models.get(k).coefficients()[j],
                  error,
                  choice.inferences().get(k).freedom(columns.get(j))));
        }
      }
      estimates.add(own);
    }
    return estimates;
  }

  private Intervals named(
      String method,
      int[] wanted,
      List<Map<Integer, Wald>> estimates,
      Map<String, TermTest> tests,
      Consumer<Message> notices) {
    List<String> prefixes = prefixes();
    Map<String, Wald> found = new LinkedHashMap<>();
    List<String> lacking = new ArrayList<>();
    List<String> confounded = new ArrayList<>();
    for (int k = fit.loss().fits(Responses.Kind.CLASSES) ? 1 : 0; k < estimates.size(); k++) {
      for (int j : wanted) {
        String name = prefixes.get(k) + titles.get(columns.get(j));
        Wald wald = estimates.get(k).get(j);
        if (wald != null && Double.isFinite(wald.estimate() + wald.standardError())) {
          found.put(name, wald);
        } else {
          (wald != null && fit.dependenceOfErrors().isPresent() ? confounded : lacking).add(name);
        }
      }
    }
    if (!lacking.isEmpty()) {
      notices.accept(
          Message.format(
                  "There is no interval for %s: these rows cannot tell their effects from those of"
                      + " other columns.",
                  Names.list(lacking))
              .mend("Leave out redundant or very rare columns with %s.", Options.IGNORE));
    }
    // An unpenalised fit has said so of its standard errors.
    if (!method.equals(WaldIntervals.CLASSICAL)) {
      fit.dependenceOfErrors()
          .flatMap(given -> new DependentErrors(fit, given).notice(confounded))
          .ifPresent(notices);
    }
    return WaldIntervals.of(method, level, found, tests);
  }

  /** What goes before a column's name, for each output. */
  private List<String> prefixes() {
    List<String> outputs = fit.data().outputs().names();
    return outputs.isEmpty() ? List.of("") : outputs.stream().map(label -> label + ":").toList();
  }
}
