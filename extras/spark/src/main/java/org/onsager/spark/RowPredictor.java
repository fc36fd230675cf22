package org.onsager.spark;

import java.util.List;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Model;
import org.onsager.app.model.ModelReader;
import org.onsager.app.model.StoredModels;
import org.onsager.core.NoAnswerException;
import org.onsager.scorer.model.Answer;
import org.onsager.scorer.model.Question;
import org.onsager.scorer.model.StoredModel;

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
  private final String modelFile;
  private final String featuresColumn;
  private final String offsetColumn;
  private final Shipment plugins;
  private transient @Nullable Question question;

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
    this.modelFile = model.toJson();
    this.featuresColumn = featuresColumn;
    this.offsetColumn = offsetColumn;
    this.plugins = plugins;
  }

  @Override
  public Object call(@Nullable Vector features, @Nullable Double offset) {
    if (offset == null || !Double.isFinite(offset)) {
      throw RowReader.missing(offsetColumn);
    }
    if (question == null) {
      question =
          ModelReader.read(
              modelFile,
              plugins.context(),
              (fitted, provenance) -> Question.of(StoredModels.of(fitted)));
    }
    StoredModel model = question.model();
    Answer answer = new Answer(question);
    answer.links[0] =
        RowReader.features(features, names, featuresColumn).dot(new DenseVector(coefficients))
            + model.predictors().get(0).intercept()
            + offset;
    if (!answer.complete(0, 0)) {
      throw new NoAnswerException(
          "A row's prediction is not a finite number. Check its values and their units.");
    }
    double response = answer.means[0];
    double margin = answer.links[0] - model.family().boundary();
    return switch (output) {
      case RAW -> new DenseVector(new double[] {-margin, margin});
      case PROBABILITY -> new DenseVector(new double[] {1 - response, response});
      case PREDICTION -> model.classes().isEmpty() ? response : (double) answer.predictedClass();
    };
  }
}
