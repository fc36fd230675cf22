package org.onsager.app.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.scorer.expression.Expression;

/** Every operator, as ONNX Runtime works it out, against the scorer's own arithmetic. */
class FormulasTest {
  private static final double[] POINTS = {-30, -3, -0.5, -1e-12, 1e-18, 1e-9, 0.25, 2, 7, 30};

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-x * 0.1 + 3 / x - 7",
        "pow(abs(x), 1.3)",
        "min(x, 1) * max(x, -2)",
        "sqrt(abs(x))",
        "exp(x)",
        "expm1(x)",
        "log(abs(x))",
        "log1p(abs(x))",
        "logistic(x)",
        "normal(x)"
      })
  void agreeToTwelveDigits(String text) throws OrtException {
    Expression expression = Expression.parse(text);
    Graph graph = new Graph();
    graph.output(
        "y", DataType.DOUBLE, -1, Formulas.of(expression, graph.column("x", DataType.DOUBLE)));
    OrtEnvironment runtime = OrtEnvironment.getEnvironment();
    try (OrtSession session = runtime.createSession(graph.toBytes(Map.of()));
        OnnxTensor input = OnnxTensor.createTensor(runtime, POINTS);
        OrtSession.Result result = session.run(Map.of("x", input))) {
      double[] found = (double[]) result.get(0).getValue();
      for (int i = 0; i < POINTS.length; i++) {
        assertThat(found[i])
            .as("at %s", POINTS[i])
            .isCloseTo(expression.applyAsDouble(POINTS[i]), withinPercentage(1e-10));
      }
    }
  }
}
