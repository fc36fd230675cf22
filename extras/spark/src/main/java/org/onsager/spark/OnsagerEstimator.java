package org.onsager.spark;

import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;

/**
 * Fits a penalised linear model, or an {@linkplain #additive additive} one, with a smooth loss to a
 * DataFrame, whose rows stay distributed. By default it is a lasso whose λ is chosen by 10-fold
 * cross-validation. The inputs are a column of vectors or, if there is none, the frame's own
 * columns. Each parameter has a setter of its name.
 *
 * <pre>{@code
 * OnsagerModel fitted = new OnsagerEstimator().setLabelCol("y").fit(frame);
 * fitted.model().save(Path.of("model.json"));
 * }</pre>
 */
public final class OnsagerEstimator extends org.apache.spark.ml.Estimator<OnsagerModel>
    implements OnsagerParams, DefaultParamsWritable {
  private static final long serialVersionUID = 1;

  private final String uid;

  /** An estimator with the default settings and a random identifier. */
  public OnsagerEstimator() {
    this(Identifiable.randomUID("onsager"));
  }

  /** The constructor by which Spark copies and loads a stage. */
  public OnsagerEstimator(String uid) {
    this.uid = uid;
    Frames.setDefaults(this);
    setDefault(labelCol(), "label");
    setDefault(weightCol(), "");
    setDefault(foldCol(), "");
    setDefault(loss(), "squared");
    setDefault(penalty(), "lasso");
    setDefault(lambdas(), new double[0]);
    setDefault(unpenalized(), new String[0]);
    setDefault(numFolds(), 10);
    setDefault(select(), "min");
    setDefault(metric(), "");
    setDefault(fitIntercept(), true);
    setDefault(standardization(), true);
    setDefault(tol(), 1e-10);
    setDefault(maxIter(), 100);
    setDefault(seed(), 0L);
    setDefault(ignore(), new String[0]);
    setDefault(categorical(), new String[0]);
    setDefault(numeric(), new String[0]);
    setDefault(expand(), "");
    setDefault(positive(), "");
    setDefault(exposureCol(), "");
    setDefault(additive(), false);
    setDefault(pairs(), -1);
    setDefault(monotone(), new String[0]);
    setDefault(linear(), new String[0]);
    setDefault(steps(), false);
  }

  /** The reader that Spark looks for when it loads a pipeline. */
  public static MLReader<OnsagerEstimator> read() {
    return new DefaultParamsReader<>();
  }

  /** Loads a saved estimator. */
  public static OnsagerEstimator load(String path) {
    return read().load(path);
  }

  /** The column to predict. */
  public Param<String> labelCol() {
    return new Param<>(
        this, "labelCol", "the column to predict; beside vectors, a class is 0 or 1");
  }

  /** Sets {@link #labelCol}. */
  public OnsagerEstimator setLabelCol(String value) {
    return with(labelCol(), value);
  }

  /** The column of row weights. */
  public Param<String> weightCol() {
    return new Param<>(this, "weightCol", "the column of row weights");
  }

  /** Sets {@link #weightCol}. */
  public OnsagerEstimator setWeightCol(String value) {
    return with(weightCol(), value);
  }

  /** The column that numbers each row's fold, from 0. */
  public Param<String> foldCol() {
    return new Param<>(
        this,
        "foldCol",
        "the column of folds, from 0 to numFolds - 1; without it rows are dealt at random");
  }

  /** Sets {@link #foldCol}. */
  public OnsagerEstimator setFoldCol(String value) {
    return with(foldCol(), value);
  }

  /** The loss, such as {@code huber:delta=2}. */
  public Param<String> loss() {
    return new Param<>(this, "loss", "a smooth loss, such as logistic or huber:delta=2");
  }

  /** Sets {@link #loss}. */
  public OnsagerEstimator setLoss(String value) {
    return with(loss(), value);
  }

  /** The penalty, such as {@code elastic-net:l1-ratio=0.5}. */
  public Param<String> penalty() {
    return new Param<>(this, "penalty", "the penalty, such as ridge or elastic-net");
  }

  /** Sets {@link #penalty}. */
  public OnsagerEstimator setPenalty(String value) {
    return with(penalty(), value);
  }

  /** One λ to solve for, several to choose among, or none for the default path. */
  public DoubleArrayParam lambdas() {
    return new DoubleArrayParam(
        this, "lambdas", "one strength, several to choose among, or none for the default path");
  }

  /** Sets {@link #lambdas}. */
  public OnsagerEstimator setLambdas(double... value) {
    return with(lambdas(), value.clone());
  }

  /** The features that the penalty leaves alone. */
  public StringArrayParam unpenalized() {
    return new StringArrayParam(this, "unpenalized", "the names of features without a penalty");
  }

  /** Sets {@link #unpenalized}. */
  public OnsagerEstimator setUnpenalized(String... value) {
    return with(unpenalized(), value.clone());
  }

  /** The number of folds that tuning holds out. */
  public IntParam numFolds() {
    return new IntParam(this, "numFolds", "the number of folds");
  }

  /** Sets {@link #numFolds}. */
  public OnsagerEstimator setNumFolds(int value) {
    return with(numFolds(), value);
  }

  /** How λ is chosen: {@code min} or {@code 1se}. */
  public Param<String> select() {
    return new Param<>(
        this, "select", "min, or 1se for the largest lambda within a standard error of it");
  }

  /** Sets {@link #select}. */
  public OnsagerEstimator setSelect(String value) {
    return with(select(), value);
  }

  /** The error that tuning minimises. */
  public Param<String> metric() {
    return new Param<>(
        this, "metric", "loss, mse, mae or misclassification; empty for the loss's own");
  }

  /** Sets {@link #metric}. */
  public OnsagerEstimator setMetric(String value) {
    return with(metric(), value);
  }

  /** Whether a constant is fitted. */
  public BooleanParam fitIntercept() {
    return new BooleanParam(this, "fitIntercept", "whether there is a free intercept");
  }

  /** Sets {@link #fitIntercept}. */
  public OnsagerEstimator setFitIntercept(boolean value) {
    return with(fitIntercept(), value);
  }

  /** Whether the penalty applies to features scaled to unit variance. */
  public BooleanParam standardization() {
    return new BooleanParam(
        this, "standardization", "whether the penalty applies to columns of unit variance");
  }

  /** Sets {@link #standardization}. */
  public OnsagerEstimator setStandardization(boolean value) {
    return with(standardization(), value);
  }

  /** The relative KKT residual to reach. */
  public DoubleParam tol() {
    return new DoubleParam(this, "tol", "the relative KKT residual to reach");
  }

  /** Sets {@link #tol}. */
  public OnsagerEstimator setTol(double value) {
    return with(tol(), value);
  }

  /** The solver's limit of iterations at one λ. */
  public IntParam maxIter() {
    return new IntParam(this, "maxIter", "the most Newton iterations at one lambda");
  }

  /** Sets {@link #maxIter}. */
  public OnsagerEstimator setMaxIter(int value) {
    return with(maxIter(), value);
  }

  /** The seed that deals the folds. */
  public LongParam seed() {
    return new LongParam(this, "seed", "deals the folds");
  }

  /** Sets {@link #seed}. */
  public OnsagerEstimator setSeed(long value) {
    return with(seed(), value);
  }

  /** The columns of a table to leave out. */
  public StringArrayParam ignore() {
    return new StringArrayParam(this, "ignore", "columns to leave out");
  }

  /** Sets {@link #ignore}. */
  public OnsagerEstimator setIgnore(String... value) {
    return with(ignore(), value.clone());
  }

  /** The columns whose numbers are categories. */
  public StringArrayParam categorical() {
    return new StringArrayParam(this, "categorical", "columns whose numbers are categories");
  }

  /** Sets {@link #categorical}. */
  public OnsagerEstimator setCategorical(String... value) {
    return with(categorical(), value.clone());
  }

  /** The columns that are numbers, though they look like codes or identifiers. */
  public StringArrayParam numeric() {
    return new StringArrayParam(
        this, "numeric", "columns that are numbers, whatever they look like");
  }

  /** Sets {@link #numeric}. */
  public OnsagerEstimator setNumeric(String... value) {
    return with(numeric(), value.clone());
  }

  /** The terms to add, such as {@code a*b, spline(temp,4)}. */
  public Param<String> expand() {
    return new Param<>(this, "expand", "terms to add, such as a*b, spline(temp,4)");
  }

  /** Sets {@link #expand}. */
  public OnsagerEstimator setExpand(String value) {
    return with(expand(), value);
  }

  /** The label of the positive class. */
  public Param<String> positive() {
    return new Param<>(
        this, "positive", "the positive class; empty for the larger number or the later word");
  }

  /** Sets {@link #positive}. */
  public OnsagerEstimator setPositive(String value) {
    return with(positive(), value);
  }

  /** The column of a table whose logarithm is added to the link. */
  public Param<String> exposureCol() {
    return new Param<>(this, "exposureCol", "the column of exposures, such as years insured");
  }

  /** Sets {@link #exposureCol}. */
  public OnsagerEstimator setExposureCol(String value) {
    return with(exposureCol(), value);
  }

  /** Whether curves, shrunken levels and pairs take the place of coefficients. */
  public BooleanParam additive() {
    return new BooleanParam(this, "additive", "whether to learn curves, shrunken levels and pairs");
  }

  /** Sets {@link #additive}. */
  public OnsagerEstimator setAdditive(boolean value) {
    return with(additive(), value);
  }

  /** The most pairs of an additive model. */
  public IntParam pairs() {
    return new IntParam(this, "pairs", "the most pairs; -1 for as many as help");
  }

  /** Sets {@link #pairs}. */
  public OnsagerEstimator setPairs(int value) {
    return with(pairs(), value);
  }

  /** The monotone inputs of an additive model, such as {@code age=up}. */
  public StringArrayParam monotone() {
    return new StringArrayParam(this, "monotone", "monotone inputs, such as age=up");
  }

  /** Sets {@link #monotone}. */
  public OnsagerEstimator setMonotone(String... value) {
    return with(monotone(), value.clone());
  }

  /** The inputs that stay straight lines in an additive model. */
  public StringArrayParam linear() {
    return new StringArrayParam(this, "linear", "inputs that stay straight lines");
  }

  /** Sets {@link #linear}. */
  public OnsagerEstimator setLinear(String... value) {
    return with(linear(), value.clone());
  }

  /** Whether each curve of an additive model is a few flat bands. */
  public BooleanParam steps() {
    return new BooleanParam(this, "steps", "whether each curve is a few flat bands");
  }

  /** Sets {@link #steps}. */
  public OnsagerEstimator setSteps(boolean value) {
    return with(steps(), value);
  }

  /** Sets {@link #missing}. */
  public OnsagerEstimator setMissing(String value) {
    return with(missing(), value);
  }

  /** Sets {@link #na}. */
  public OnsagerEstimator setNa(String... value) {
    return with(na(), value.clone());
  }

  /** Sets {@link #unseen}. */
  public OnsagerEstimator setUnseen(String value) {
    return with(unseen(), value);
  }

  /** Sets {@link #dateFormat}. */
  public OnsagerEstimator setDateFormat(String value) {
    return with(dateFormat(), value);
  }

  /** Sets {@link #decimal}. */
  public OnsagerEstimator setDecimal(String value) {
    return with(decimal(), value);
  }

  /** Sets {@link #featuresCol}. */
  public OnsagerEstimator setFeaturesCol(String value) {
    return with(featuresCol(), value);
  }

  /** Sets {@link #offsetCol}. */
  public OnsagerEstimator setOffsetCol(String value) {
    return with(offsetCol(), value);
  }

  /** Sets {@link #predictionCol}. */
  public OnsagerEstimator setPredictionCol(String value) {
    return with(predictionCol(), value);
  }

  /** Sets {@link #rawPredictionCol}. */
  public OnsagerEstimator setRawPredictionCol(String value) {
    return with(rawPredictionCol(), value);
  }

  /** Sets {@link #probabilityCol}. */
  public OnsagerEstimator setProbabilityCol(String value) {
    return with(probabilityCol(), value);
  }

  /** Sets {@link #plugins}. */
  public OnsagerEstimator setPlugins(String... value) {
    return with(plugins(), value.clone());
  }

  private <T> OnsagerEstimator with(Param<T> param, T value) {
    set(param, value);
    return this;
  }

  /**
   * Fits, and tunes unless exactly one λ is set.
   *
   * @throws InvalidInputException if a parameter or a row is not acceptable
   * @throws NoAnswerException if the fit did not converge, or has no finite optimum
   */
  @Override
  public OnsagerModel fit(Dataset<?> frame) {
    ParamMap found = new ParamMap().put(featuresCol(), Frames.features(frame.schema(), this));
    return copyValues(new FrameFit(this).run(frame), found).setParent(this);
  }

  @Override
  public StructType transformSchema(StructType schema) {
    return new FrameFit(this).outputs(schema);
  }

  @Override
  public OnsagerEstimator copy(ParamMap extra) {
    return defaultCopy(extra);
  }

  @Override
  public String uid() {
    return uid;
  }
}
