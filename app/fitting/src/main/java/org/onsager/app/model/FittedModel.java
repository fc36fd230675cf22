package org.onsager.app.model;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.read.ExpandedMatrix;
import org.onsager.app.result.Contrasts;
import org.onsager.app.result.Term;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Baseline;
import org.onsager.scorer.model.Classes;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Schema;
import org.onsager.scorer.model.Thresholds;
import org.onsager.scorer.model.Training;

/**
 * What prediction needs of a fit.
 *
 * @param predictors one, or one for each of the labels
 * @param labels the classes or the targets, in order, if there are several
 * @param baseline that of a survival model
 * @param thresholds those of ordered classes, which the criterion holds too
 * @param threshold the probability from which the positive class is predicted, if one was set
 * @param training empty if the model file is older, or the rows were elsewhere
 */
public record FittedModel(
    Schema schema,
    Criterion criterion,
    List<Predictor> predictors,
    List<String> labels,
    Optional<Baseline> baseline,
    Optional<Thresholds> thresholds,
    OptionalDouble threshold,
    Optional<Training> training) {
  public FittedModel(
      Schema schema,
      Criterion criterion,
      List<Predictor> predictors,
      List<String> labels,
      Optional<Baseline> baseline) {
    this(
        schema,
        criterion,
        predictors,
        labels,
        baseline,
        Optional.empty(),
        OptionalDouble.empty(),
        Optional.empty());
  }

  /** Fixes the thresholds of the loss. */
  public FittedModel {
    if (thresholds.isPresent()) {
      criterion = ((Criterion.Joint) criterion).withThresholds(thresholds.get().values());
    }
  }

  /** The same ordinal model, with these thresholds. */
  public FittedModel with(Thresholds fixed) {
    return new FittedModel(
        schema, criterion, predictors, labels, baseline, Optional.of(fixed), threshold, training);
  }

  /**
   * By the two classes that each parts, as in {@code low|medium}; none unless the classes are
   * ordered.
   */
  public Map<String, Double> namedThresholds() {
    Map<String, Double> named = new LinkedHashMap<>();
    thresholds.ifPresent(
        all ->
            IntStream.range(0, all.values().length)
                .forEach(
                    k ->
                        named.put(
                            all.classes().get(k) + "|" + all.classes().get(k + 1),
                            all.values()[k])));
    return Collections.unmodifiableMap(named);
  }

  public static FittedModel of(Schema schema, Loss loss, Predictor predictor) {
    return new FittedModel(
        schema, new Criterion.Scalar(loss), List.of(predictor), List.of(), Optional.empty());
  }

  /** The same function, with what is added once it has been fitted. */
  public FittedModel with(OptionalDouble threshold, Optional<Training> training) {
    return new FittedModel(
        schema, criterion, predictors, labels, baseline, thresholds, threshold, training);
  }

  public FittedModel with(Optional<Baseline> baseline) {
    return new FittedModel(
        schema, criterion, predictors, labels, baseline, thresholds, threshold, training);
  }

  /** For a classifier, the position of each row's class among the {@link #classLabels}. */
  public double[] classes(Samples rows) {
    return schema.classes().isPresent()
        ? Vectors.of(rows.rows(), i -> rows.labels()[i] > 0 ? 1 : 0)
        : criterion.classes(rows).orElseThrow();
  }

  public boolean isAdditive() {
    return predictors.get(0) instanceof AdditiveModel;
  }

  /** Refuses an additive model. */
  public void requireCoefficients() {
    if (isAdditive()) {
      throw new IllegalStateException(
          "An additive model has no coefficients; see the model's terms() and table().");
    }
  }

  /** The layout's columns, for a user's matrix of its inputs. */
  public Matrix columns(Matrix inputs) {
    return isAdditive()
        ? CodedRows.checked((Layout.Named) schema.layout(), inputs)
        : ExpandedMatrix.of(schema.layout(), inputs);
  }

  public boolean isOneVersusRest() {
    return criterion instanceof Criterion.AgainstRest;
  }

  /** A classifier's labels, of two the negative one first; else none. */
  public List<String> classLabels() {
    return schema
        .classes()
        .map(pair -> List.of(pair.negative(), pair.positive()))
        .or(() -> thresholds.map(Thresholds::classes))
        .orElseGet(() -> fits(Responses.Kind.QUANTITIES) ? List.of() : labels);
  }

  /** What predictions need of the criterion. Ask once for many rows. */
  public Family family() {
    return joint()
        .map(StoredModels::family)
        .orElseGet(() -> StoredModels.family(loss()))
        .with(thresholds);
  }

  /** Unless it is {@link #joint}. */
  public Loss loss() {
    return criterion
        .scalar()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "The loss '" + criterion.spec() + "' is a joint one; see jointLoss()."));
  }

  public Optional<JointLoss> joint() {
    return criterion instanceof Criterion.Joint joint
        ? Optional.of(joint.plugin())
        : Optional.empty();
  }

  /** Whether it is under a joint loss for this kind of response. */
  public boolean fits(Responses.Kind kind) {
    return criterion.fits(kind);
  }

  /** The only one. */
  public Predictor predictor() {
    if (!labels.isEmpty()) {
      throw new IllegalStateException(
          isAdditive()
              ? "Each class has an intercept and terms of its own; see intercept(label) and"
                  + " table()."
              : joint().isPresent()
                  ? "Each output has coefficients of its own; see outputs()."
                  : "Each class has a predictor of its own; see classes().");
    }
    return predictors.get(0);
  }

  /** The model of one of the labels against the rest. */
  public FittedModel part(int label) {
    return of(
            new Schema(
                schema.layout(),
                schema.target(),
                Optional.of(Classes.againstTheRest(labels.get(label)))),
            loss(),
            predictors.get(label))
        .with(threshold, training.map(all -> all.part(label)));
  }

  public Optional<Feature.Category> strata() {
    return baseline.flatMap(Baseline::strata);
  }

  /** The survival model for the rows of one stratum. */
  public FittedModel stratum(int index) {
    return with(baseline.map(all -> all.only(index)));
  }

  public boolean hasProbabilities() {
    return criterion.hasProbabilities();
  }

  /** By column, in order and zeros included. A kernel model has none. */
  public Map<String, Double> coefficients() {
    requireCoefficients();
    return coefficients(predictor());
  }

  /** The same for one of its predictors. */
  public Map<String, Double> coefficients(Predictor predictor) {
    requireCoefficients();
    Map<String, Double> named = new LinkedHashMap<>();
    if (predictor instanceof LinearModel linear) {
      schema.layout().names().forEach(name -> named.put(name, linear.coefficients()[named.size()]));
    }
    return Collections.unmodifiableMap(named);
  }

  /** The links of these rows, by output, with their offsets. */
  public double[][] links(Samples rows, LinearAlgebra algebra) {
    return links(predictors, rows, algebra);
  }

  /** The same for any predictors. */
  public static double[][] links(List<Predictor> predictors, Samples rows, LinearAlgebra algebra) {
    return predictors.stream()
        .map(each -> Vectors.plus(each.link(rows.features(), algebra), 1, rows.offsets()))
        .toArray(double[][]::new);
  }

  /**
   * The terms of one of its predictors, with each two-level category as one if a constant takes the
   * rest: the intercept, a baseline hazard or thresholds.
   */
  public Contrasts contrasts(Predictor predictor, List<Term> terms, boolean hasIntercept) {
    double intercept = predictor.intercept();
    Map<String, Term> named = new LinkedHashMap<>();
    terms.forEach(term -> named.put(term.name(), term));
    if ((hasIntercept || !criterion.hasIntercept())
        && schema.layout() instanceof Layout.Named layout) {
      for (Feature feature : layout.features()) {
        if (feature instanceof Feature.Category category
            && category.levels().size() == 2
            && category.firstEncoded() == 0) {
          Term none = new Term("", 0, 0);
          Term first = Objects.requireNonNullElse(named.remove(category.names().get(0)), none);
          Term second = Objects.requireNonNullElse(named.remove(category.names().get(1)), none);
          String name = Contrasts.name(category.names().get(1), List.of(category.levels().get(0)));
          intercept += first.coefficient();
          named.put(
              name,
              new Term(
                  name,
                  second.coefficient() - first.coefficient(),
                  second.standardized() - first.standardized()));
        }
      }
    }
    return new Contrasts(
        hasIntercept ? intercept : 0,
        named.values().stream()
            .filter(term -> term.coefficient() != 0)
            .sorted(Comparator.comparingDouble(term -> -Math.abs(term.standardized())))
            .toList());
  }
}
