package org.onsager.spark;

import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.onsager.core.NoAnswerException;
import org.onsager.scorer.model.Answer;
import org.onsager.scorer.model.Question;
import org.onsager.scorer.model.StoredModel;

/** One output column of a model, from a row's link. */
final class RowPredictor implements UDF1<Double, Object> {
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
  private final SentModel sent;

  RowPredictor(Output output, SentModel sent) {
    this.output = output;
    this.sent = sent;
  }

  @Override
  public @Nullable Object call(@Nullable Double link) {
    if (link == null) {
      return null;
    }
    StoredModel model = sent.open();
    Answer answer = new Answer(Question.of(model));
    answer.links[0] = link;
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
