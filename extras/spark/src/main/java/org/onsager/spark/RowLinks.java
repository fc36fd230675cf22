package org.onsager.spark;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Model;
import org.onsager.app.read.RowByRow;
import org.onsager.app.read.Rows;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.row.SparseRow;

/** A model's link for each row of a DataFrame, from a vector or from the row's own cells. */
final class RowLinks {
  private RowLinks() {}

  static Column ofVectors(StructType schema, Model model, String features, String offset) {
    List<String> names = Frames.featureOrder(schema, features, model.columns());
    Map<String, Double> byName = model.coefficients();
    DenseVector coefficients =
        new DenseVector(names.stream().map(byName::get).mapToDouble(Double::doubleValue).toArray());
    double intercept = model.intercept();
    UDF2<Vector, Double, Double> link =
        (vector, term) -> {
          if (term == null || !Double.isFinite(term)) {
            throw RowReader.missing(offset);
          }
          return RowReader.features(vector, names, features).dot(coefficients) + intercept + term;
        };
    return functions
        .udf(link, DataTypes.DoubleType)
        .apply(Frames.column(features), Frames.numbers(offset, 0));
  }

  /** It is null for a row that is dropped. A frame that lacks a column is refused at once. */
  static Column ofCells(StructType schema, SentModel model, Map<String, List<String>> settings) {
    FrameCells all = FrameCells.of(schema);
    RowByRow rows = open(model, settings, Frames.NAME, all);
    // Spark cannot select by name among columns that share one.
    if (Arrays.stream(schema.fieldNames())
            .map(name -> name.toLowerCase(Locale.ROOT))
            .distinct()
            .count()
        < schema.size()) {
      return functions
          .udf(new Cells(model, settings, all), DataTypes.DoubleType)
          .apply(functions.struct(functions.col("*")));
    }
    List<FrameCells.Column> used =
        IntStream.range(0, schema.size()).filter(rows::reads).mapToObj(all.columns()::get).toList();
    return functions
        .udf(new Cells(model, settings, new FrameCells(used)), DataTypes.DoubleType)
        .apply(
            functions.struct(
                used.stream().map(column -> Frames.column(column.name())).toArray(Column[]::new)));
  }

  private static RowByRow open(
      SentModel model, Map<String, List<String>> settings, String name, FrameCells cells) {
    return new RowByRow(
        (Layout.Named) model.open().schema().layout(), settings, name, cells.names());
  }

  /** Each task has a copy of its own. */
  private static final class Cells implements UDF1<Row, Double> {
    private static final long serialVersionUID = 1;

    private final SentModel model;
    private final LinkedHashMap<String, List<String>> settings;
    private final FrameCells cells;
    private transient @Nullable RowByRow idle;
    private transient @Nullable ToDoubleFunction<SparseRow> link;

    Cells(SentModel model, Map<String, List<String>> settings, FrameCells cells) {
      this.model = model;
      this.settings = new LinkedHashMap<>(settings);
      this.cells = cells;
    }

    @Override
    public @Nullable Double call(Row given) {
      RowByRow rows =
          idle != null
              ? idle
              : open(
                  model,
                  settings,
                  FrameParts.partition(Frames.NAME, TaskContext.getPartitionId()),
                  cells);
      // A reader that has thrown is not used again.
      idle = null;
      Rows.Row row = rows.read(cells.cells(given));
      idle = rows;
      if (link == null) {
        link =
            model.open().predictors().get(0).ofRow(model.open().schema().layout().names().size());
      }
      return row.entries().isEmpty()
          ? null
          : link.applyAsDouble(row.entries().get()) + row.offset();
    }
  }
}
