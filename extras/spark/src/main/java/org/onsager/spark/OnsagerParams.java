package org.onsager.spark;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/** The parameters that the estimator hands on to its model. An empty name stands for no column. */
public interface OnsagerParams extends Params {
  /**
   * The column of feature vectors. Without one, the frame's own columns are read as a file's are.
   */
  default Param<String> featuresCol() {
    return new Param<>(
        this,
        "featuresCol",
        "the column of feature vectors; empty to read all other columns as inputs");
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

  /** What becomes of a missing cell: {@code error}, {@code drop}, {@code mean} or {@code level}. */
  default Param<String> missing() {
    return new Param<>(this, "missing", "error, drop, mean or level; empty for the usual way");
  }

  /** The cells that mean "missing", in place of the usual ones. */
  default StringArrayParam na() {
    return new StringArrayParam(
        this, "na", "the cells that mean missing, in place of the usual ones");
  }

  /** What becomes of a level that training did not have: {@code mean} or {@code error}. */
  default Param<String> unseen() {
    return new Param<>(this, "unseen", "mean or error, for a level that training did not have");
  }

  /** How dates are written as text, such as {@code d/M/yyyy}. */
  default Param<String> dateFormat() {
    return new Param<>(this, "dateFormat", "how dates are written, such as d/M/yyyy");
  }

  /** The decimal mark of numbers that are text. */
  default Param<String> decimal() {
    return new Param<>(
        this, "decimal", "the decimal mark of numbers that are text; empty for a point");
  }
}
