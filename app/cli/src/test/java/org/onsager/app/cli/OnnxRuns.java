package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.lang.reflect.Array;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.onsager.core.Numbers;
import org.onsager.scorer.Score;
import org.onsager.scorer.Scorer;

/** Runs an exported model in ONNX Runtime. */
final class OnnxRuns {
  private OnnxRuns() {}

  /** Each row's outputs, under the names that the same model's scorer has for them. */
  static List<Map<String, Object>> run(Path file, Scorer scorer, List<Map<String, String>> rows)
      throws OrtException {
    OrtEnvironment runtime = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    Map<String, OnnxTensor> inputs = new HashMap<>();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions();
        OrtSession session = runtime.createSession(file.toString(), options)) {
      for (NodeInfo input : session.getInputInfo().values()) {
        String name = input.getName();
        List<String> cells = rows.stream().map(row -> row.get(name)).toList();
        double[] numbers = cells.stream().mapToDouble(OnnxRuns::number).toArray();
        long[] shape = {rows.size()};
        inputs.put(
            name,
            ((TensorInfo) input.getInfo()).type == OnnxJavaType.STRING
                ? OnnxTensor.createTensor(runtime, cells.toArray(String[]::new), shape)
                : OnnxTensor.createTensor(runtime, DoubleBuffer.wrap(numbers), shape));
      }
      try (OrtSession.Result outputs = session.run(inputs)) {
        List<Map<String, Object>> answers = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
          Map<String, Object> answer = new LinkedHashMap<>();
          for (Map.Entry<String, OnnxValue> output : outputs) {
            Object value = Array.get(output.getValue().getValue(), i);
            if (value instanceof double[] several) {
              String prefix = output.getKey().replace("probabilities", "probability") + "=";
              List<String> names =
                  scorer.outputs().stream().filter(name -> name.startsWith(prefix)).toList();
              for (int k = 0; k < several.length; k++) {
                answer.put(names.get(k), several[k]);
              }
            } else {
              answer.put(output.getKey(), value);
            }
          }
          answers.add(answer);
        }
        return answers;
      }
    } finally {
      inputs.values().forEach(OnnxTensor::close);
    }
  }

  private static double number(String cell) {
    if (cell.matches("\\d{4}-.*T.*")) {
      return LocalDateTime.parse(cell).toEpochSecond(ZoneOffset.UTC) / 86_400.0;
    }
    return cell.equals("Infinity")
        ? Double.POSITIVE_INFINITY
        : Numbers.parse(cell).orElse(Double.NaN);
  }

  static void assertSame(Map<String, Object> answer, Score score) {
    assertThat(answer).containsOnlyKeys(score.toMap().keySet());
    score
        .toMap()
        .forEach(
            (name, value) -> {
              if (value instanceof Double number) {
                assertThat((Double) answer.get(name))
                    .as(name)
                    .isCloseTo(number, within(1e-9 * (1 + Math.abs(number))));
              } else {
                assertThat(answer.get(name)).isEqualTo(value);
              }
            });
  }
}
