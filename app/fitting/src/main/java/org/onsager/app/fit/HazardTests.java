package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.inference.ProportionalHazards;
import org.onsager.app.io.Options;
import org.onsager.app.result.TermTest;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/** Tests whether the effects in a survival model stay the same over time. */
final class HazardTests {
  /** A notice should seldom be chance. */
  private static final double LEVEL = 0.01;

  /** Of a penalised or an additive fit, the strongest terms are tested, one for so many events. */
  private static final int EVENTS_PER_TERM = 10;

  private static final int MAX_TERMS = 30;

  private HazardTests() {}

  /**
   * By term, and then for all. A fit with standard errors has a test of every coefficient, and any
   * other of one column for each term.
   */
  static Map<String, TermTest> of(
      FitMethod.Task task, FitMethod.Fitted fitted, LinearAlgebra algebra) {
    if (!task.criterion().fits(Responses.Kind.SURVIVAL)) {
      return Map.of();
    }
    Samples rows = task.data().samples().normalized();
    Predictor model = fitted.predictors().get(0);
    Map<String, double[][]> terms =
        fitted.choice() instanceof Choice.Penalized choice && choice.inference().isPresent()
            ? columns(
                task.rows().layout(),
                j -> !fitted.constantColumns().contains(j),
                own -> Vectors.table(own.length, k -> rows.features().column(own[k])))
            : strongest(candidates(model, task.rows().layout(), rows, algebra), rows);
    List<double[]> columns = new ArrayList<>();
    List<int[]> places = new ArrayList<>();
    for (double[][] own : terms.values()) {
      places.add(IntStream.range(columns.size(), columns.size() + own.length).toArray());
      columns.addAll(List.of(own));
    }
    return columns.isEmpty()
        ? Map.of()
        : WaldIntervals.named(
            Stream.concat(terms.keySet().stream(), Stream.of(TermTest.ALL)).toList(),
            ProportionalHazards.test(
                task.criterion().joint().orElseThrow(),
                rows.asResponses(),
                fitted.links(rows, algebra)[0],
                columns.toArray(double[][]::new),
                places,
                algebra));
  }

  /** Makes something of the used columns of each term that has any. */
  private static <T> Map<String, T> columns(
      Layout layout, IntPredicate used, Function<int[], T> make) {
    Map<String, Integer> places = new HashMap<>();
    layout.names().forEach(name -> places.put(name, places.size()));
    Map<String, T> terms = new LinkedHashMap<>();
    layout
        .groups()
        .forEach(
            (term, names) -> {
              int[] own =
                  names.stream()
                      .mapToInt(name -> places.getOrDefault(name, 0))
                      .filter(used)
                      .toArray();
              if (own.length > 0) {
                terms.put(term, make.apply(own));
              }
            });
    return terms;
  }

  /**
   * A term with the one column that stands for it. That is a number or a two-level category itself,
   * since an effect that turns round may be fitted as none. Of any other it is its part of the
   * link.
   *
   * @param size the deviation of that part
   */
  private record Candidate(String name, double size, Supplier<double[]> column) {}

  private static List<Candidate> candidates(
      Predictor model, Layout layout, Samples rows, LinearAlgebra algebra) {
    Map<String, int[]> places = columns(layout, j -> true, own -> own);
    Map<String, Supplier<double[]>> effects = new LinkedHashMap<>();
    if (model instanceof LinearModel linear) {
      double[] coefficients = linear.coefficients();
      places.forEach(
          (term, own) -> {
            if (Vectors.largest(Vectors.select(coefficients, own)) > 0) {
              effects.put(
                  term,
                  () ->
                      rows.features()
                          .selectColumns(own)
                          .times(Vectors.select(coefficients, own), algebra));
            }
          });
    } else {
      ((AdditiveModel) model)
          .terms()
          .forEach(
              term ->
                  effects.put(
                      term.name(),
                      () -> new AdditiveModel(List.of(term), 0).link(rows.features(), algebra)));
    }
    Map<String, Supplier<double[]>> tested = new LinkedHashMap<>(effects);
    Set<String> coded =
        (layout instanceof Layout.Named named ? named.features() : List.<Feature>of())
            .stream()
                .filter(
                    each ->
                        each instanceof Feature.Category category && category.levels().size() > 2)
                .map(Feature::name)
                .collect(Collectors.toSet());
    places.forEach(
        (term, own) -> {
          if (own.length <= 2 && !coded.contains(term)) {
            tested.put(term, () -> rows.features().column(own[0]));
          }
        });
    return tested.entrySet().stream()
        .map(
            each ->
                new Candidate(
                    each.getKey(),
                    Optional.ofNullable(effects.get(each.getKey()))
                        .map(effect -> deviation(effect.get(), rows.weights()))
                        .orElse(0.0),
                    each.getValue()))
        .toList();
  }

  private static Map<String, double[][]> strongest(List<Candidate> candidates, Samples rows) {
    double events = Vectors.sum(Vectors.product(rows.counts(), rows.responses()[Responses.EVENT]));
    Map<String, double[][]> kept = new LinkedHashMap<>();
    candidates.stream()
        .sorted(Comparator.comparingDouble(each -> -each.size()))
        .limit((long) Math.min(MAX_TERMS, events / EVENTS_PER_TERM))
        .forEach(each -> kept.put(each.name(), new double[][] {each.column().get()}));
    kept.values().removeIf(own -> Arrays.stream(own[0]).allMatch(value -> value == own[0][0]));
    return kept;
  }

  private static double deviation(double[] values, double[] weights) {
    double mean = ConstantModel.mean(values, weights);
    return Vectors.norm(Vectors.of(values.length, i -> values[i] - mean), weights);
  }

  /** Names the terms that fail most clearly, if the model as a whole does. */
  static Optional<Message> notice(Map<String, TermTest> tests) {
    List<Map.Entry<String, TermTest>> terms =
        tests.entrySet().stream()
            .filter(each -> !each.getKey().equals(TermTest.ALL))
            .sorted(Comparator.comparingDouble(each -> each.getValue().p()))
            .toList();
    List<String> worst =
        IntStream.range(0, Math.min(3, terms.size()))
            .filter(k -> k == 0 || terms.get(k).getValue().p() < LEVEL)
            .mapToObj(k -> "'" + terms.get(k).getKey() + "'")
            .toList();
    return Optional.ofNullable(tests.get(TermTest.ALL))
        .filter(all -> all.p() < LEVEL)
        .map(
            all ->
                Message.format(
                        "The hazards are not proportional (p = %s): the effect changes over time"
                            + " for %s, and the model gives its average.",
                        Numbers.rounded(all.p(), 1), Names.list(worst))
                    .mend(
                        "Give a category to %s, or split the follow-up into periods with %s.",
                        Options.STRATA, Options.START));
  }
}
