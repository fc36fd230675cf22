package org.onsager.spark;

import java.util.Map;
import java.util.Optional;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.onsager.app.FitResult;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.OnsagerModule;
import org.onsager.app.plugin.Plugins;

/**
 * A fitted {@link OnsagerEstimator}. {@code model().save(file)} writes the ordinary model file,
 * which needs no Spark; {@code save(path)} writes it as a stage of a pipeline.
 */
public final class OnsagerModel extends org.apache.spark.ml.Model<OnsagerModel>
    implements OnsagerParams, DefaultParamsWritable {
  private static final long serialVersionUID = 1;

  private final String uid;
  private transient @Nullable FitSummary summary;
  private transient @Nullable FitResult result;

  /** For Spark's reader, which then sets the parameters. */
  public OnsagerModel(String uid) {
    this.uid = uid;
    Frames.setDefaults(this);
  }

  OnsagerModel(String uid, FitResult result, Optional<FitSummary> summary) {
    this(uid);
    this.result = result;
    this.summary = summary.orElse(null);
    set(modelFile(), result.model().toJson());
  }

  /** The reader that Spark looks for when it loads a pipeline. */
  public static MLReader<OnsagerModel> read() {
    return new DefaultParamsReader<>();
  }

  /** Loads a saved model. */
  public static OnsagerModel load(String path) {
    return read().load(path);
  }

  /** The text of the model file, as the command line reads it. */
  public Param<String> modelFile() {
    return new Param<>(this, "modelFile", "the text of the Onsager model file");
  }

  /** The coefficients, the provenance and predictions without Spark. */
  public Model model() {
    return model(Frames.plugins(this));
  }

  private Model model(Plugins plugins) {
    return Onsager.create(new OnsagerModule().withPlugins(plugins))
        .parseModel(getOrDefault(modelFile()));
  }

  /** The fit as one machine tells it, with its risk and its report. Empty for a loaded model. */
  public Optional<FitResult> result() {
    return Optional.ofNullable(result);
  }

  /** Empty for a model that was loaded, and for an additive one. */
  public Optional<FitSummary> summary() {
    return Optional.ofNullable(summary);
  }

  @Override
  public Dataset<Row> transform(Dataset<?> frame) {
    Plugins plugins = Frames.plugins(this);
    Model model = model(plugins);
    Frames.withOutputs(frame.schema(), this, model.loss());
    String features = getOrDefault(featuresCol());
    SentModel sent = new SentModel(model, Shipment.of(plugins, frame.sparkSession()));
    String link = Identifiable.randomUID("link");
    Dataset<Row> scored =
        frame.withColumn(
            link,
            features.isEmpty()
                ? RowLinks.ofCells(frame.schema(), sent, Frames.reading(this, true))
                : RowLinks.ofVectors(frame.schema(), model, features, getOrDefault(offsetCol())));
    for (Map.Entry<RowPredictor.Output, String> output :
        Frames.outputs(this, model.loss()).entrySet()) {
      scored =
          scored.withColumn(
              output.getValue(),
              functions
                  .udf(new RowPredictor(output.getKey(), sent), output.getKey().type())
                  .apply(Frames.column(link)));
    }
    return scored.drop(link);
  }

  @Override
  public StructType transformSchema(StructType schema) {
    return Frames.withOutputs(schema, this, model().loss());
  }

  @Override
  public OnsagerModel copy(ParamMap extra) {
    OnsagerModel copy = copyValues(new OnsagerModel(uid), extra);
    copy.summary = summary;
    copy.result = result;
    return copy.setParent(parent());
  }

  @Override
  public String uid() {
    return uid;
  }
}
