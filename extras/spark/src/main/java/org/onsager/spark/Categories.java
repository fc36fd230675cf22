package org.onsager.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.data.DistributedTable.Input;
import org.onsager.app.data.DistributedTable.Level;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import scala.collection.Seq;

/** Finds a table's categories, and turns them into indicators on the executors. */
final class Categories {
  /** So many rows tell words from numbers. A stray cell further down is refused when it is met. */
  private static final int GLANCE = 1000;

  private Categories() {}

  /** A missing cell is empty. */
  static Column text(String name) {
    return functions.coalesce(Frames.column(name).cast(DataTypes.StringType), functions.lit(""));
  }

  /** The inputs that were declared, and those whose first rows hold words and no number. */
  static List<String> among(Dataset<Row> rows, List<String> inputs, List<String> declared) {
    List<String> doubtful =
        inputs.stream()
            .filter(name -> !(Frames.type(rows.schema(), name) instanceof NumericType))
            .toList();
    List<Row> first =
        doubtful.isEmpty()
            ? List.of()
            : rows.select(doubtful.stream().map(Categories::text).toArray(Column[]::new))
                .takeAsList(GLANCE);
    Set<String> found = new HashSet<>(declared);
    IntStream.range(0, doubtful.size())
        .filter(
            j ->
                first.stream()
                    .noneMatch(row -> Numbers.parse(row.getString(j).strip()).isPresent()))
        .forEach(j -> found.add(doubtful.get(j)));
    return inputs.stream().filter(found::contains).toList();
  }

  /** All the categories' levels, in one pass. */
  static Map<String, List<Level>> levels(
      Dataset<Row> rows, List<String> categories, Column weight) {
    Column cells =
        functions.array(categories.stream().map(Categories::text).toArray(Column[]::new));
    List<Row> counts =
        rows.where(weight.notEqual(0))
            .select(functions.posexplode(cells), weight.as("weight"))
            .groupBy("pos", "col")
            .agg(functions.count("*"), functions.sum("weight"))
            .takeAsList(Shards.MAX_COLUMNS + 1);
    Map<String, List<Level>> levels = new HashMap<>();
    for (Row count : counts) {
      levels
          .computeIfAbsent(categories.get(count.getInt(0)), name -> new ArrayList<>())
          .add(new Level(count.getString(1), count.getLong(2), count.getDouble(3)));
    }
    if (counts.size() > Shards.MAX_COLUMNS) {
      String widest =
          Collections.max(
                  levels.entrySet(), Comparator.comparingInt(each -> each.getValue().size()))
              .getKey();
      throw new InvalidInputException(
          Message.format(
                  "A distributed fit takes %s levels in all, and '%s' has too many.",
                  Shards.MAX_COLUMNS, widest)
              .mend("Merge them, or leave it out with %s.", Options.IGNORE));
    }
    return levels;
  }

  /** The inputs of a row as one vector, given how to read a number. */
  static Column vector(List<Input> inputs, Function<String, Column> number) {
    List<Input> numbers = inputs.stream().filter(input -> input.columns().isEmpty()).toList();
    Column values =
        functions.array(
            numbers.stream().map(input -> number.apply(input.name())).toArray(Column[]::new));
    if (numbers.size() == inputs.size()) {
      return org.apache.spark.ml.functions.array_to_vector(values);
    }
    Column texts =
        functions.array(
            inputs.stream()
                .filter(input -> !input.columns().isEmpty())
                .map(input -> text(input.name()))
                .toArray(Column[]::new));
    Indicators indicators =
        new Indicators(
            inputs.stream().mapToInt(Input::width).toArray(),
            inputs.stream().map(Input::columns).toList());
    return functions
        .udf(indicators, SQLDataTypes.VectorType())
        .apply(values.cast("array<double>"), texts);
  }

  /** A value that is not among the levels is in a row without weight. */
  private record Indicators(int[] widths, List<Map<String, Integer>> columns)
      implements UDF2<Seq<Double>, Seq<String>, Vector> {
    @Override
    public Vector call(Seq<Double> numbers, Seq<String> texts) {
      int[] indices = new int[widths.length];
      double[] values = new double[widths.length];
      int size = 0;
      int start = 0;
      int category = 0;
      for (int j = 0; j < widths.length; start += widths[j++]) {
        boolean number = columns.get(j).isEmpty();
        int column = number ? 0 : columns.get(j).getOrDefault(texts.apply(category++), -1);
        if (column >= 0) {
          indices[size] = start + column;
          values[size++] = number ? numbers.apply(j - category) : 1;
        }
      }
      return Vectors.sparse(start, Arrays.copyOf(indices, size), Arrays.copyOf(values, size));
    }
  }
}
