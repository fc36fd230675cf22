package org.onsager.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.DataFile;
import org.onsager.app.fit.Wiring;
import org.onsager.app.io.Json;
import org.onsager.app.io.Options;
import org.onsager.app.io.OutputFile;
import org.onsager.app.model.Checks;
import org.onsager.app.model.Comparisons;
import org.onsager.app.model.Drifts;
import org.onsager.app.model.Explainer;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.IntervalRule;
import org.onsager.app.model.Predictions;
import org.onsager.app.model.ScoredRows;
import org.onsager.app.model.StoredModels;
import org.onsager.app.model.TermSizes;
import org.onsager.app.onnx.OnnxModel;
import org.onsager.app.report.ModelDescription;
import org.onsager.app.report.Overview;
import org.onsager.app.report.RatingTable;
import org.onsager.app.report.Summary;
import org.onsager.app.result.Comparison;
import org.onsager.app.result.Evaluation;
import org.onsager.app.result.Rating;
import org.onsager.app.result.TermSize;
import org.onsager.app.sql.SqlModel;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.Classes;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.ModelFile;
import org.onsager.scorer.model.Question;
import org.onsager.scorer.model.Schema;
import org.onsager.scorer.model.Training;

/** A fitted model, with all it needs to predict from new rows. Immutable and thread-safe. */
public final class Model {
  /** How many inputs the page of an evaluation draws unasked. */
  private static final int DRAWN_INPUTS = 6;

  private final FittedModel fitted;
  private final Checks checks;
  private final Schema schema;
  private final Provenance provenance;
  private final Overview overview;
  private final List<Path> inputFiles;
  private final Wiring wiring;
  private final Predictions predictions;

  Model(
      FittedModel fitted,
      Provenance provenance,
      Overview overview,
      List<Path> inputFiles,
      Wiring wiring) {
    this(
        new Predictions(
            fitted,
            Question.of(StoredModels.of(fitted)),
            Optional.empty(),
            provenance.data().weights(),
            wiring.context().algebra()),
        Checks.NONE,
        provenance,
        overview,
        inputFiles,
        wiring);
  }

  private Model(
      Predictions predictions,
      Checks checks,
      Provenance provenance,
      Overview overview,
      List<Path> inputFiles,
      Wiring wiring) {
    this.predictions = predictions;
    this.checks = checks;
    this.fitted = predictions.fitted();
    this.schema = fitted.schema();
    this.provenance = provenance;
    this.overview = overview;
    this.inputFiles = inputFiles;
    this.wiring = wiring;
  }

  /**
   * A multiclass model's labels, in order, each with its model against the rest; empty for any
   * other. Only those models then have an intercept, coefficients or a kernel: asking this one
   * throws.
   */
  public Map<String, Model> classes() {
    Map<String, Model> parts = new LinkedHashMap<>();
    if (provenance.settings() instanceof Provenance.Multiclass settings) {
      for (int k = 0; k < fitted.labels().size(); k++) {
        parts.put(
            fitted.labels().get(k),
            new Model(
                fitted.part(k),
                new Provenance(provenance.version(), provenance.data(), settings.classes().get(k)),
                overview.ofClass(),
                inputFiles,
                wiring));
      }
    }
    return Collections.unmodifiableMap(parts);
  }

  /**
   * For a multinomial model or several targets, each class's or target's coefficients on the {@link
   * #columns}; else empty. Asking the model itself for them then throws. So does this, if such a
   * model is additive.
   */
  public Map<String, LinearModel> outputs() {
    Map<String, LinearModel> outputs = new LinkedHashMap<>();
    for (String label : fitted.joint().isPresent() ? fitted.labels() : List.<String>of()) {
      fitted.requireCoefficients();
      LinearModel part = (LinearModel) fitted.predictors().get(outputs.size());
      outputs.put(label, new LinearModel(part.coefficients().clone(), part.intercept()));
    }
    return Collections.unmodifiableMap(outputs);
  }

  /** The same survival model, whose predictions give the chance to outlive each of these times. */
  public Model withTimes(double... times) {
    if (fitted.baseline().isEmpty()) {
      throw InvalidInputException.of(
          "%s needs a survival model, and this one has the loss '%s'.", Options.TIMES, lossSpec());
    }
    if (!Arrays.stream(times).allMatch(Range.NON_NEGATIVE::contains)) {
      throw InvalidInputException.of(
          "In %s: a time must be %s.", Options.TIMES, Range.NON_NEGATIVE);
    }
    return with(predictions.with(predictions.question().withTimes(times)));
  }

  /**
   * The same model of quantities, whose predictions come with an interval that holds a new row's
   * label with this probability. It needs a fit that held rows out.
   */
  public Model withInterval(double level) {
    Message.Setting refit =
        provenance.settings() instanceof Provenance.Filtered
            ? Options.spec(Options.STOP, "cv")
            : Options.spec(Options.TUNE, "auto");
    IntervalRule.ends(fitted, level, refit);
    return with(predictions.with(predictions.question().withInterval(level)));
  }

  /**
   * The same linear or additive model, whose predictions come with each input's share of the link.
   */
  public Model withExplanations() {
    return with(predictions.explained());
  }

  /** After {@link #withExplanations}, the names of the shares in order; else none. */
  public List<String> explained() {
    return predictions.explainer().map(Explainer::inputs).orElse(List.of());
  }

  private Model with(Predictions asked) {
    return new Model(asked, checks, provenance, overview, inputFiles, wiring);
  }

  /**
   * The same model, whose evaluations set actual against expected totals by the levels or bands of
   * these columns. They need not be inputs.
   */
  public Model withBy(String... columns) {
    return with(checks.withBy(List.of(columns), fitted));
  }

  /**
   * The same survival model, whose evaluations give the Brier score and the calibration at this
   * time.
   */
  public Model withHorizon(double time) {
    return with(checks.withHorizon(time, fitted));
  }

  private Model with(Checks asked) {
    return new Model(predictions, asked, provenance, overview, inputFiles, wiring);
  }

  /** A stratified survival model's strata, each with the model for its rows; else empty. */
  public Map<String, Model> strata() {
    Map<String, Model> parts = new LinkedHashMap<>();
    for (String level : fitted.strata().map(Feature.Category::levels).orElse(List.of())) {
      parts.put(level, with(predictions.stratum(parts.size())));
    }
    return Collections.unmodifiableMap(parts);
  }

  /**
   * The target, the rows and the loss as labelled lines. The wording is for people, and may change.
   */
  public Map<String, String> describe() {
    return description().data();
  }

  /**
   * How good the model is, its data, its largest terms and its settings, as {@code show} prints
   * them. The wording is for people, and may change.
   */
  public String summary() {
    return new Summary(description(), Optional.empty(), wiring.style(), wiring.context().algebra())
        .text();
  }

  ModelDescription description() {
    return ProvenanceText.describe(this, fitted, overview);
  }

  /** The specification of its loss, joint or not. */
  public Spec lossSpec() {
    return fitted.criterion().spec();
  }

  /** Present for a multinomial or survival model, and for several targets. */
  public Optional<JointLoss> jointLoss() {
    return fitted.joint();
  }

  /**
   * The loss that it was fitted under, which also gives its link. It throws if there is a {@link
   * #jointLoss}.
   */
  public Loss loss() {
    return fitted.loss();
  }

  /** The data and settings that it came from. */
  public Provenance provenance() {
    return provenance;
  }

  /** The name of the predicted column. */
  public String target() {
    return schema.target();
  }

  /** Present for a classifier of two classes. */
  public Optional<String> positiveClass() {
    return schema.classes().map(Classes::positive);
  }

  /** Whether it is a classifier whose predictions come with probabilities. */
  public boolean hasProbabilities() {
    return fitted.hasProbabilities();
  }

  /** The probability from which the positive class is predicted, if the fit was given one. */
  public OptionalDouble threshold() {
    return fitted.threshold();
  }

  /** The risk that its fit estimated, if any. Each of the {@link #classes} has its own. */
  public Optional<FitResult.EstimatedRisk> risk() {
    return fitted.training().stream()
        .filter(unused -> !fitted.isOneVersusRest())
        .flatMap(training -> training.risks().stream())
        .map(
            estimate ->
                new FitResult.EstimatedRisk(
                    estimate.method(),
                    new Risk(
                        Names.choice("metric", estimate.metric(), Metric.values()),
                        estimate.value(),
                        estimate.standardError()),
                    ""))
        .findFirst();
  }

  /** Whether each row's link has an offset, from a column or from an exposure. */
  public boolean hasOffset() {
    return schema.layout().hasOffset();
  }

  /** The constant term, on the original scale; 0 if none was fitted. */
  public double intercept() {
    return fitted.predictor().intercept();
  }

  /** The names of the matrix columns that a row becomes. */
  public List<String> columns() {
    return schema.layout().names();
  }

  /**
   * The columns of a matrix or an array to predict from. They are the {@link #columns}, unless the
   * model has {@linkplain Fitting#expand terms}, which it makes from these itself. An additive
   * model takes a category as the position of its level in the {@link #table}, from 0, or as −1 for
   * an unknown one.
   */
  public List<String> inputs() {
    return schema.layout().inputs();
  }

  /**
   * By column, in order and on the original scale, zeros included. A kernel model has none, and an
   * additive one throws: see {@link #table}.
   */
  public Map<String, Double> coefficients() {
    return fitted.coefficients();
  }

  /** Those of one of the {@link #classes} or {@link #outputs}. */
  public Map<String, Double> coefficients(String label) {
    return fitted.coefficients(output(label));
  }

  /** The constant term of one of the {@link #labels}. */
  public double intercept(String label) {
    return output(label).intercept();
  }

  private Predictor output(String label) {
    if (!fitted.labels().contains(label)) {
      throw new InvalidInputException(Names.unknown("output", label, fitted.labels()));
    }
    return fitted.predictors().get(fitted.labels().indexOf(label));
  }

  /** How many of the {@link #coefficients} are not zero, or of those of all {@link #outputs}. */
  public int nonzeros() {
    fitted.requireCoefficients();
    if (!outputs().isEmpty()) {
      return outputs().values().stream().mapToInt(LinearModel::nonzeros).sum();
    }
    return fitted.predictor() instanceof LinearModel linear ? linear.nonzeros() : 0;
  }

  /**
   * The curves, levels and pairs of an additive model, by falling importance; none for any other.
   */
  public List<TermSize> terms() {
    return TermSizes.of(fitted);
  }

  /** Whether it has {@link #terms} in place of {@link #coefficients}. */
  public boolean isAdditive() {
    return fitted.isAdditive();
  }

  /**
   * The whole model as a rating table, with a row for each level, band or knot of each term. It
   * refuses a kernel.
   */
  public List<Rating> table() {
    return RatingTable.of(description());
  }

  /** The classes or targets, in order, if each has a link of its own; else none. */
  public List<String> labels() {
    return List.copyOf(fitted.labels());
  }

  /** A classifier's labels in their order, of two the negative one first; else none. */
  public List<String> classLabels() {
    return List.copyOf(fitted.classLabels());
  }

  /**
   * An ordinal model's thresholds θ, by the classes that each parts, as in {@code low|medium}; else
   * none. The classes above one have the log odds link − θ.
   */
  public Map<String, Double> thresholds() {
    return fitted.namedThresholds();
  }

  /** The kernel, with any width that it took from the data. */
  public Optional<Kernel> kernel() {
    return !isAdditive() && fitted.predictor() instanceof KernelModel expansion
        ? Optional.of(expansion.kernel())
        : Optional.empty();
  }

  /** A kernel model's coefficient on each of its centres. A linear model has none. */
  public List<Double> centerCoefficients() {
    return !isAdditive() && fitted.predictor() instanceof KernelModel expansion
        ? Arrays.stream(expansion.coefficients()).boxed().toList()
        : List.of();
  }

  /** Predicts from a matrix of the model's {@link #inputs}. */
  public List<Prediction> predict(Matrix features) {
    if (schema.layout().hasOffset()) {
      throw new InvalidInputException(
          "The model was fitted with offsets, so it needs one for each row.");
    }
    return predict(features, new double[features.rows()]);
  }

  /**
   * Predicts from a matrix, and adds an offset to each link. For an exposure, give its logarithm.
   */
  public List<Prediction> predict(Matrix features, double[] offsets) {
    return predict(features, offsets, new double[features.rows()]);
  }

  /**
   * The same with each row's weight or number of trials, which may narrow its {@linkplain
   * #withInterval interval}. A weight of 0 stands for one that is not known.
   */
  public List<Prediction> predict(Matrix features, double[] offsets, double[] weights) {
    return predictions.of(features, offsets, weights).stream().map(this::prediction).toList();
  }

  /** Predicts from one value for each of the model's {@link #inputs}. */
  public Prediction predict(double... row) {
    if (row.length != inputs().size()) {
      throw InvalidInputException.of(
          "There are %s values for %s columns.", row.length, inputs().size());
    }
    return predict(DenseMatrix.ofRows(row)).get(0);
  }

  /** Predicts every row of a file that is read in the default way. */
  public List<PredictedRow> predict(Path data) {
    return predict(DataFile.of(data));
  }

  /** Predicts every row of a file, whose columns are matched by name, and holds the results. */
  public List<PredictedRow> predict(DataFile data) {
    List<PredictedRow> rows = new ArrayList<>();
    predict(data, List.of(), rows::add);
    return rows;
  }

  /**
   * Predicts a file row by row, in constant memory.
   *
   * @param keep columns to pass through, such as an identifier
   * @return notices about what was done to the data
   */
  public List<String> predict(DataFile data, List<String> keep, Consumer<PredictedRow> consumer) {
    return wiring.texts(
        predictions.of(
            wiring.resolve(data),
            keep,
            (row, found) ->
                consumer.accept(
                    new PredictedRow(row.number(), row.kept(), found.map(this::prediction)))));
  }

  private Prediction prediction(Predictions.Answered found) {
    return Prediction.of(predictions.question().model(), found.answer(), found.explanations());
  }

  /** Scores a file that is read in the default way. */
  public Evaluation evaluate(Path data) {
    return evaluate(DataFile.of(data));
  }

  /**
   * Scores the labelled rows of a file beside the constant model. The columns are matched by name,
   * and the model's weights and counts are used if the file has them.
   */
  public Evaluation evaluate(DataFile data) {
    return report(data, provenance.data().weights(), checks).evaluation();
  }

  /** The same with the weights in this column, whether or not the fit had any. */
  public Evaluation evaluate(DataFile data, String weights) {
    return report(data, Optional.of(weights), checks).evaluation();
  }

  /** The {@linkplain #evaluate(DataFile) evaluation} of a file, with its page. */
  public EvaluationReport report(DataFile data) {
    return report(data, provenance.data().weights(), drawn());
  }

  /** The same with the weights in this column, whether or not the fit had any. */
  public EvaluationReport report(DataFile data, String weights) {
    return report(data, Optional.of(weights), drawn());
  }

  private Checks drawn() {
    return checks.withDrawn(description().mainInputs(DRAWN_INPUTS), fitted);
  }

  private ScoredRows.Weighing weighing(Optional<String> weights) {
    return new ScoredRows.Weighing(
        weights, provenance.data().counts(), fitted.training().flatMap(Training::groups));
  }

  private EvaluationReport report(DataFile data, Optional<String> weights, Checks asked) {
    List<Message> notices = new ArrayList<>();
    ScoredRows scored =
        ScoredRows.read(wiring.resolve(data), predictions, weighing(weights), asked, notices::add);
    return new EvaluationReport(fitted, scored, wiring.texts(notices), Optional.of(data.path()));
  }

  /**
   * Scores rows in memory, whose features are the model's {@link #inputs}. A class is given by its
   * label if all labels are numbers, and else by its position from 0, where the negative one of two
   * is the first or −1. Several targets, or a time, an event and any stratum, are the responses.
   */
  public Evaluation evaluate(Samples samples) {
    return report(samples).evaluation();
  }

  /** The {@linkplain #evaluate(Samples) evaluation} of rows in memory, with its page. */
  public EvaluationReport report(Samples samples) {
    return new EvaluationReport(
        fitted,
        ScoredRows.of(samples, fitted, drawn(), predictions.algebra()),
        List.of(),
        Optional.empty());
  }

  /** Compares this model with another on a file that is read in the default way. */
  public Comparison compare(Model other, Path data) {
    return compare(other, DataFile.of(data));
  }

  /**
   * This model less another of the same target, on the labelled rows that both predict. The metric
   * is this one's own, or under different losses one that means the same for both.
   */
  public Comparison compare(Model other, DataFile data) {
    return compare(other, data, Optional.empty(), Optional.empty());
  }

  /** The same in this metric. */
  public Comparison compare(Model other, DataFile data, Metric metric) {
    return compare(other, data, Optional.of(metric), Optional.empty());
  }

  /** The same with any metric, and with the weights in any column in place of the fits'. */
  public Comparison compare(
      Model other, DataFile data, Optional<Metric> metric, Optional<String> weights) {
    ScoredRows.Weighing own = weighing(weights.or(provenance.data()::weights));
    return Comparisons.of(
        predictions,
        other.predictions,
        wiring.resolve(data),
        own.or(other.weighing(other.provenance.data().weights())),
        metric,
        wiring::texts);
  }

  /** Sets a file that is read in the default way beside the training rows. */
  public DriftReport drift(Path data) {
    return drift(DataFile.of(data));
  }

  /**
   * Sets the rows of a file, which need no labels, beside the training rows, in constant memory.
   */
  public DriftReport drift(DataFile data) {
    return new DriftReport(
        Drifts.read(wiring.resolve(data), predictions, provenance.data().counts()),
        data.path(),
        wiring);
  }

  /**
   * One {@code SELECT} over a table named {@code input} that predicts as this model does, with any
   * times, after these columns of it. It refuses kernels, intervals, explanations and a plugin's
   * code.
   */
  public String toSql(String... keep) {
    if (predictions.explainer().isPresent()) {
      throw new InvalidInputException("SQL holds no explanations.");
    }
    return SqlModel.write(predictions.question(), List.of(keep));
  }

  /** The text of the model file. */
  public String toJson() {
    return Json.document(
        ModelFile.write(
            predictions.question().model(),
            ProvenanceJson.write(provenance).withAny("overview", overview.json())));
  }

  /**
   * The bytes of an ONNX file that predicts as this model does, with any interval or times. It
   * refuses explanations, and a function that a plugin gives only as code.
   */
  public byte[] toOnnx() {
    if (predictions.explainer().isPresent()) {
      throw new InvalidInputException("An ONNX file holds no explanations.");
    }
    return OnnxModel.write(predictions.question(), predictions.intervalWeights());
  }

  /** Writes the model as JSON, whole or not at all, and never over its training or test file. */
  public void save(Path file) {
    OutputFile.checked(file, inputFiles).write(writer -> writer.write(toJson()));
  }
}
