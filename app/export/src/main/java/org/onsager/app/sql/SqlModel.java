package org.onsager.app.sql;

import static org.onsager.app.sql.Query.ZERO;
import static org.onsager.app.sql.Query.number;
import static org.onsager.app.sql.Query.real;
import static org.onsager.app.sql.Query.sum;
import static org.onsager.app.sql.Query.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.LinkFunction;
import org.onsager.scorer.model.Question;
import org.onsager.scorer.model.StoredModel;

/** A model as one query over a table named {@code input}, with the columns of {@code predict}. */
public final class SqlModel {
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,14})(\\.\\d*[1-9])?");

  private final Query query = new Query();
  private final Map<String, String> outputs = new LinkedHashMap<>();
  private final StoredModel model;
  private final Family family;
  private final Layout.Named layout;
  private final Cells cells;

  private SqlModel(StoredModel model) {
    this.model = model;
    this.family = model.family();
    if (!family.isDeclared()) {
      throw refusal("loss", model.loss());
    }
    if (!(model.schema().layout() instanceof Layout.Named named)) {
      throw new InvalidInputException(
          "SQL needs named columns, and this model was fitted to a LIBSVM file. Export it as"
              + " ONNX.");
    }
    this.layout = named;
    this.cells = new Cells(query, named);
  }

  static InvalidInputException refusal(String kind, String spec) {
    return InvalidInputException.of(
        "SQL cannot hold the %s '%s', which is a plugin's code. Predict with Onsager, or fit a"
            + " built-in one.",
        kind, Spec.parse(spec).name());
  }

  /**
   * The query that answers a question. It refuses kernels, intervals, and a plugin's code.
   *
   * @param keep the columns that are passed through first
   */
  public static String write(Question question, List<String> keep) {
    if (question.interval().isPresent()) {
      throw new InvalidInputException(
          Message.format(
                  "SQL does not hold the %s of a prediction.",
                  Message.Setting.of("interval", "withInterval"))
              .mend("Leave it out, or export as ONNX."));
    }
    return new SqlModel(question.model()).select(question, keep);
  }

  private String select(Question question, List<String> keep) {
    keep.forEach(name -> put(name, query.read(name, Query.column(name))));
    List<String> links = model.predictors().stream().map(this::link).toList();
    if (model.schema().classes().isPresent()) {
      addTwoClasses(links.get(0));
    } else if (!model.classes().isEmpty()) {
      addClasses(links);
    } else if (model.labels().isEmpty()) {
      put("prediction", mean(links.get(0)));
      put("link", links.get(0));
    } else {
      IntStream.range(0, links.size())
          .forEach(k -> put("prediction=" + model.labels().get(k), mean(links.get(k))));
    }
    question
        .times()
        .forEach(
            time -> put("survival=" + Numbers.exact(time), survival(question, time, links.get(0))));
    return query.select(outputs);
  }

  private void put(String name, String formula) {
    if (outputs.put(name, formula) != null) {
      throw InvalidInputException.of(
          "The query would have two columns named '%s'. Rename the column, or keep it once.", name);
    }
  }

  private String link(LinkFunction predictor) {
    List<String> terms = new ArrayList<>(List.of(number(predictor.intercept())));
    if (predictor instanceof LinkFunction.Linear linear) {
      terms.addAll(new LinearTerms(query, cells, layout).of(linear.coefficients()));
    } else if (predictor instanceof LinkFunction.Additive additive) {
      additive.terms().forEach(term -> terms.add(new AdditiveTerms(query, cells, layout).of(term)));
    } else {
      throw new InvalidInputException(
          Message.format("SQL cannot hold a %s, whose model is its training rows.", Options.KERNEL)
              .mend("Export it as ONNX, or fit curves and pairs with %s.", Options.ADDITIVE));
    }
    layout
        .offset()
        .ifPresent(
            offset -> {
              String value = cells.number(offset.column());
              terms.add(offset.exposure() ? Formulas.log(value) : value);
            });
    return query.define("link", real(sum(terms, "\n    + ")));
  }

  private String mean(String link) {
    return Formulas.of((Expression) family.mean().orElse(Expression.X), link);
  }

  private void addTwoClasses(String link) {
    String positive =
        model.threshold().isPresent()
            ? mean(link) + " >= " + number(model.threshold().getAsDouble())
            : link + " > " + number(family.boundary());
    put(
        "prediction",
        "CASE WHEN "
            + positive
            + " THEN "
            + labels().get(1)
            + " WHEN "
            + link
            + " IS NOT NULL THEN "
            + labels().get(0)
            + " END");
    put("link", link);
    if (family.hasProbabilities()) {
      put("probability", real(mean(link)));
    }
  }

  private void addClasses(List<String> links) {
    Optional<List<String>> ordered =
        family.thresholds().map(thresholds -> ordered(links.get(0), thresholds.values()));
    String winner = winner(ordered.orElse(links));
    String link = ordered.isPresent() ? links.get(0) : query.define("largest", pick(winner, links));
    put("prediction", pick(winner, labels()));
    put("link", link);
    if (family.hasProbabilities()) {
      List<String> shares = ordered.orElseGet(() -> normalized(links, link));
      put("probability", pick(winner, shares));
      IntStream.range(0, shares.size())
          .forEach(k -> put("probability=" + model.classes().get(k), shares.get(k)));
    }
  }

  private List<String> ordered(String link, double[] thresholds) {
    IntFunction<String> above =
        k ->
            k < 0
                ? "1.0"
                : k == thresholds.length
                    ? ZERO
                    : mean("(" + link + " - " + number(thresholds[k]) + ")");
    return IntStream.rangeClosed(0, thresholds.length)
        .mapToObj(k -> query.define("share", real(above.apply(k - 1) + " - " + above.apply(k))))
        .toList();
  }

  private List<String> normalized(List<String> links, String largest) {
    List<String> odds =
        links.stream()
            .map(
                link ->
                    query.define(
                        "odds",
                        real(
                            mean(
                                family.labels() == Family.Labels.CLASSES
                                    ? "(" + link + " - " + largest + ")"
                                    : link))))
            .toList();
    String total = query.define("total", "NULLIF(" + sum(odds) + ", 0)");
    return odds.stream().map(each -> each + " / " + total).toList();
  }

  /** The position of the first of the largest values; NULL if any is. */
  private String winner(List<String> values) {
    StringBuilder cases = new StringBuilder("CASE WHEN " + sum(values) + " IS NULL THEN NULL");
    for (int k = 0; k + 1 < values.size(); k++) {
      String own = values.get(k);
      cases.append(
          values.stream()
              .skip(k + 1L)
              .map(other -> own + " >= " + other)
              .collect(Collectors.joining(" AND ", " WHEN ", " THEN " + k)));
    }
    return query.define("class", cases + " ELSE " + (values.size() - 1) + " END");
  }

  private static String pick(String position, List<String> values) {
    return IntStream.range(0, values.size())
        .mapToObj(k -> " WHEN " + k + " THEN " + values.get(k))
        .collect(Collectors.joining("", "CASE " + position, " END"));
  }

  /** Numbers if they all are, and else texts. */
  private List<String> labels() {
    boolean numbers = model.classes().stream().allMatch(PLAIN_NUMBER.asMatchPredicate());
    return model.classes().stream().map(label -> numbers ? label : text(label)).toList();
  }

  private String survival(Question question, double time, String link) {
    List<String> byStratum =
        model.baseline().orElseThrow().curves().stream()
            .map(curve -> curve.logHazard(time))
            .map(
                log ->
                    Double.isInfinite(log)
                        ? "1 + 0 * " + link
                        : "CASE WHEN %1$s > 6.5 THEN 0.0 ELSE EXP(- %2$s) END"
                            .formatted(
                                link + " + " + number(log),
                                Formulas.exp("(" + link + " + " + number(log) + ")")))
            .toList();
    return question
        .strata()
        .map(
            strata ->
                IntStream.range(0, byStratum.size())
                    .mapToObj(
                        k -> " WHEN " + text(strata.levels().get(k)) + " THEN " + byStratum.get(k))
                    .collect(Collectors.joining("", "CASE " + cells.level(strata), " END")))
        .orElse(byStratum.get(0));
  }
}
