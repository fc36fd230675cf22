package org.onsager.scorer;

import java.util.List;
import org.onsager.app.score.SparseRow;

/** One output's "predictor" in a model file, which takes a row's entries to its link. */
interface LinkFunction {
  /** The link without the offset. The array has a place for each of the columns, to work in. */
  double at(SparseRow entries, double[] scratch);

  static LinkFunction read(Member json, List<String> columns) {
    String kind = json.get("kind").text();
    json.get("kind")
        .require(kind.equals("linear") || kind.equals("kernel"), "'linear' or 'kernel'");
    if (kind.equals("kernel")) {
      return new KernelSum(json, columns);
    }
    Member named = json.withKeys("kind intercept coefficients").get("coefficients");
    named.require(named.keys().size() == columns.size(), "one for each of the schema's columns");
    double[] coefficients =
        columns.stream().mapToDouble(name -> named.get(name).coefficient()).toArray();
    double intercept = json.get("intercept").coefficient();
    return (entries, scratch) -> entries.dot(coefficients) + intercept;
  }
}
