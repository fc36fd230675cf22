package org.onsager.spark;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Model;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Spec;

/** One output column of a model, from a row's features and offset. */
final class RowPredictor implements UDF2<Vector, Double, Object> {
  private static final long serialVersionUID = 1;

  enum Output {
    RAW,
    PROBABILITY,
    PREDICTION;

    DataType type() {
      return this == PREDICTION ? DataTypes.DoubleType : SQLDataTypes.VectorType();
    }
  }

  private final Output output;
  private final List<String> names;
  private final double[] coefficients;
  private final double intercept;
  private final Spec lossSpec;
  private final String featuresColumn;
  private final String offsetColumn;
  private final Shipment plugins;
  private transient @Nullable Loss loss;

  /** The names are the model's columns, in the order of the vectors. */
  RowPredictor(
      Output output,
      Model model,
      List<String> names,
      String featuresColumn,
      String offsetColumn,
      Shipment plugins) {
    this.output = output;
    this.names = List.copyOf(names);
    this.coefficients =
        names.stream().map(model.coefficients()::get).mapToDouble(Double::doubleValue).toArray();
    this.intercept = model.intercept();
    this.lossSpec = model.loss().spec();
    this.featuresColumn = featuresColumn;
    this.offsetColumn = offsetColumn;
    this.plugins = plugins;
  }

  @Override
  public Object call(@Nullable Vector features, @Nullable Double offset) {
    if (offset == null || !Double.isFinite(offset)) {
      throw RowReader.missing(offsetColumn);
    }
    if (loss == null) {
      loss = plugins.context().create(Loss.KIND, lossSpec);
    }
    double link =
        RowReader.features(features, names, featuresColumn).dot(new DenseVector(coefficients))
            + intercept
            + offset;
    double response = loss.inverseLink().orElse(DoubleUnaryOperator.identity()).applyAsDouble(link);
    if (!Double.isFinite(link) || !Double.isFinite(response)) {
      throw new NoAnswerException(
          "A row's prediction is not a finite number. Check its values and their units.");
    }
    double margin = link - loss.classBoundary();
    return switch (output) {
      case RAW -> new DenseVector(new double[] {-margin, margin});
      case PROBABILITY -> new DenseVector(new double[] {1 - response, response});
      case PREDICTION -> loss.labels() != LabelDomain.BINARY ? response : margin > 0 ? 1.0 : 0.0;
    };
  }
}
