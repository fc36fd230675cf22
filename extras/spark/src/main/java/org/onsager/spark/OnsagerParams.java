package org.onsager.spark;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/** The parameters that the estimator hands on to its model. An empty name stands for no column. */
public interface OnsagerParams extends Params {
  /** The column of feature vectors. */
  default Param<String> featuresCol() {
    return new Param<>(this, "featuresCol", "the column of feature vectors");
  }

  /** The column that is added to the link. */
  default Param<String> offsetCol() {
    return new Param<>(this, "offsetCol", "the column of known terms of the linear predictor");
  }

  /** The output column of predictions. */
  default Param<String> predictionCol() {
    return new Param<>(this, "predictionCol", "the output for the response, or the class 0 or 1");
  }

  /** The output column of a classifier's links. */
  default Param<String> rawPredictionCol() {
    return new Param<>(
        this, "rawPredictionCol", "a classifier's output (-z, z), for the linear predictor z");
  }

  /** The output column of a classifier's probabilities. */
  default Param<String> probabilityCol() {
    return new Param<>(
        this,
        "probabilityCol",
        "the output for the classes' probabilities, if the loss gives them");
  }

  /** The plugin JARs and folders to load. */
  default StringArrayParam plugins() {
    return new StringArrayParam(this, "plugins", "plugin JARs or folders on the driver");
  }
}
