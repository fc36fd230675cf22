package org.onsager.scorer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.onsager.app.score.SparseRow;

/** intercept + Σₖ cₖ·k(centreₖ, (a − shifts)/scales), under a built-in kernel. */
final class KernelSum implements LinkFunction {
  /** For each of the schema's columns, its coordinate, or −1 if it was constant. */
  private final int[] coordinates;

  private final double[] shifts;
  private final double[] scales;
  private final double[][] centres;
  private final double[] coefficients;
  private final double intercept;

  /** Whether the profile takes a squared distance, and not an inner product. */
  private final boolean radial;

  private final DoubleUnaryOperator profile;

  KernelSum(Member json, List<String> columns) {
    json.withKeys("kind intercept kernel columns shifts scales centers coefficients");
    Map<String, Integer> used = new HashMap<>();
    json.get("columns").texts().forEach(name -> used.put(name, used.size()));
    this.coordinates = columns.stream().mapToInt(name -> used.getOrDefault(name, -1)).toArray();
    json.get("columns")
        .require(
            Arrays.stream(coordinates).filter(k -> k >= 0).count()
                == json.get("columns").list().size(),
            "the schema's, each given once");
    this.shifts = json.get("shifts").numbers(used.size());
    this.scales = json.get("scales").positive(used.size());
    this.centres = json.get("centers").rows(used.size());
    this.coefficients = json.get("coefficients").numbers(centres.length);
    json.get("coefficients").list().forEach(Member::coefficient);
    this.intercept = json.get("intercept").coefficient();
    Member spec = json.get("kernel");
    this.radial = List.of("gaussian", "laplacian", "matern").contains(spec.name());
    this.profile = radial ? ofDistance(spec) : ofProduct(spec, Math.max(1, used.size()));
  }

  private static DoubleUnaryOperator ofDistance(Member spec) {
    double perSquare = Math.min(1 / Math.pow(spec.parameter("width"), 2), 1e300);
    if (spec.name().equals("gaussian")) {
      return square -> Math.exp(-0.5 * square * perSquare);
    }
    if (spec.name().equals("laplacian")) {
      return square -> Math.exp(-Math.sqrt(square * perSquare));
    }
    double order = spec.parameter("order");
    return square -> {
      double u = Math.min(Math.sqrt(2 * order * square * perSquare), 1e3);
      return (1 + u + (order > 2 ? u * u / 3 : 0)) * Math.exp(-u);
    };
  }

  private static DoubleUnaryOperator ofProduct(Member spec, int width) {
    if (spec.name().equals("polynomial")) {
      double degree = spec.parameter("degree");
      return product -> Math.pow(1 + product / width, degree);
    }
    if (spec.name().equals("linear")) {
      return product -> product;
    }
    throw spec.notBuiltIn("kernel");
  }

  @Override
  public double at(SparseRow entries, double[] point) {
    Arrays.fill(point, 0, shifts.length, 0);
    for (int k = 0; k < entries.size(); k++) {
      int coordinate = coordinates[entries.column(k)];
      if (coordinate >= 0) {
        point[coordinate] = entries.value(k);
      }
    }
    for (int j = 0; j < shifts.length; j++) {
      point[j] = (point[j] - shifts[j]) / scales[j];
    }
    double sum = 0;
    for (int k = 0; k < centres.length; k++) {
      double[] centre = centres[k];
      double inner = 0;
      for (int j = 0; j < centre.length; j++) {
        inner += radial ? (point[j] - centre[j]) * (point[j] - centre[j]) : point[j] * centre[j];
      }
      sum += coefficients[k] * profile.applyAsDouble(inner);
    }
    return intercept + sum;
  }
}
