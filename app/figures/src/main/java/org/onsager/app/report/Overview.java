package org.onsager.app.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.Term;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.model.Family;

/**
 * What a model keeps of its fit, so that its summary reads the same once it is saved. It holds no
 * row's inputs, and nothing of the test rows.
 */
public final class Overview {
  /** That of a model file which has none. */
  public static final Overview NONE =
      new Overview(Optional.empty(), List.of(), Map.of(), Optional.empty(), Optional.empty());

  /** The weighted sums of the predictions and of the labels over the training rows. */
  record Total(double predicted, double actual) {}

  /** Worked out when asked for, which a fit among thousands never is. */
  private final Optional<Supplier<Quality>> quality;

  /** All but those of plain numbers with no missing cell. */
  final List<ColumnReading> columns;

  /** The standard deviation of each column that has a coefficient. */
  final Map<String, Double> deviations;

  final Optional<Long> events;
  final Optional<Total> total;

  private Overview(
      Optional<Supplier<Quality>> quality,
      List<ColumnReading> columns,
      Map<String, Double> deviations,
      Optional<Long> events,
      Optional<Total> total) {
    this.quality = quality;
    this.columns = columns;
    this.deviations = deviations;
    this.events = events;
    this.total = total;
  }

  public static Overview of(FitOutcome fit, LinearAlgebra algebra) {
    Map<String, Double> deviations = new LinkedHashMap<>();
    for (FitOutcome part : fit.parts()) {
      for (Term term : part.terms().stream().flatMap(List::stream).toList()) {
        deviations.putIfAbsent(term.name(), term.standardized() / term.coefficient());
      }
    }
    boolean additive = fit.model().isAdditive();
    Optional<Risk> risk = fit.choice().estimate((method, estimate) -> estimate);
    return new Overview(
        Scores.withoutTest(fit, algebra)
            .map(scores -> () -> Quality.of(scores.get()).with(risk, additive)),
        fit.data().columns().stream().filter(column -> !ColumnTable.isPlain(column)).toList(),
        deviations,
        fit.events(),
        fit.data().training().flatMap(rows -> total(fit.model(), rows, algebra)));
  }

  /** Of counts, amounts and shares, which a fit through a link need not balance. */
  private static Optional<Total> total(FittedModel model, Samples rows, LinearAlgebra algebra) {
    if (!model.classLabels().isEmpty()
        || model.criterion().scalar().filter(loss -> !loss.hasIdentityLink()).isEmpty()
        || model.predictor() instanceof KernelModel) {
      return Optional.empty();
    }
    Family family = model.family();
    double[] links = model.links(rows, algebra)[0];
    double predicted = 0;
    for (int i : Vectors.support(rows.weights())) {
      predicted += rows.weights()[i] * family.means(new double[] {links[i]})[0];
    }
    double actual = Vectors.sum(Vectors.product(rows.weights(), rows.labels()));
    return Optional.of(new Total(predicted, actual))
        .filter(sums -> Double.isFinite(sums.predicted() + sums.actual()));
  }

  Optional<Quality> quality() {
    return quality.map(Supplier::get);
  }

  /** For one of several classes that were each fitted against the rest. */
  public Overview ofClass() {
    return equals(NONE) ? NONE : new Overview(Optional.empty(), columns, deviations, events, total);
  }

  /** Its section of the model file, unless it came from a file that had none. */
  public Optional<JsonObject> json() {
    return Optional.of(this)
        .filter(own -> !own.equals(NONE))
        .map(
            unused ->
                new JsonObject()
                    .withAny("quality", quality().map(Quality::json))
                    .withAny("events", events)
                    .withAny("predictedTotal", total.map(Total::predicted))
                    .withAny("actualTotal", total.map(Total::actual))
                    .with("columns", columns.stream().map(Overview::json).toList())
                    .with("deviations", deviations));
  }

  /** A column as the model file and the result of a fit have it. */
  public static JsonObject json(ColumnReading column) {
    return new JsonObject()
        .with("name", column.column())
        .with("kind", column.kind().toString())
        .with("detail", column.detail())
        .with("missing", column.missing());
  }

  public static Overview read(JsonValue json) {
    json.withKeys("quality", "events", "predictedTotal", "actualTotal", "columns", "deviations");
    return new Overview(
        json.find("quality").map(Quality::read).map(known -> () -> known),
        json.get("columns").list(Overview::column),
        json.get("deviations").map(JsonValue::number),
        json.find("events").map(JsonValue::whole),
        json.find("predictedTotal")
            .map(predicted -> new Total(predicted.number(), json.get("actualTotal").number())));
  }

  private static ColumnReading column(JsonValue json) {
    json.withKeys("name", "kind", "detail", "missing");
    return new ColumnReading(
        json.get("name").text(),
        json.get("kind").oneOf(ColumnReading.Kind.values()),
        json.get("detail").text(),
        json.get("missing").whole());
  }
}
