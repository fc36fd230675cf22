package org.onsager.spark;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.onsager.core.InvalidInputException;

/** A table of numbers that Spark reads, as the frame that the estimator takes. */
final class TableFile {
  /** A name that no column of a file is likely to have. */
  static final String FEATURES = "onsager:features";

  private TableFile() {}

  /** CSV or TSV with a header, by the name's ending; anything else is Parquet. */
  static Dataset<Row> read(SparkSession spark, String path) {
    String name = path.toLowerCase(Locale.ROOT).replaceFirst("(\\.gz|\\.bz2|/+)$", "");
    if (!name.endsWith(".csv") && !name.endsWith(".tsv")) {
      return spark.read().parquet(path);
    }
    return spark
        .read()
        .option("header", true)
        .option("sep", name.endsWith(".tsv") ? "\t" : ",")
        .option("escape", "\"")
        .option("ignoreLeadingWhiteSpace", true)
        .option("ignoreTrailingWhiteSpace", true)
        // Otherwise short rows would pass, and so would files whose columns are in another order.
        .option("mode", "FAILFAST")
        .option("enforceSchema", false)
        .csv(path);
  }

  /** The columns with a role, as doubles, and all others that are not ignored as a vector. */
  static Dataset<Row> assemble(Dataset<Row> table, List<String> roles, List<String> ignored) {
    Stream.concat(roles.stream(), ignored.stream())
        .forEach(name -> Frames.type(table.schema(), name));
    List<String> inputs =
        Arrays.stream(table.columns())
            .filter(name -> !roles.contains(name) && !ignored.contains(name))
            .toList();
    if (inputs.isEmpty()) {
      throw new InvalidInputException("The table has no input column.");
    }
    AttributeGroup names =
        new AttributeGroup(
            FEATURES,
            inputs.stream()
                .map(name -> NumericAttribute.defaultAttr().withName(name))
                .toArray(Attribute[]::new));
    Column vector =
        org.apache.spark.ml.functions.array_to_vector(
            functions.array(inputs.stream().map(TableFile::number).toArray(Column[]::new)));
    return table.select(
        Stream.concat(
                Stream.of(vector.as(FEATURES, names.toMetadata())),
                roles.stream().distinct().map(name -> number(name).as(name)))
            .toArray(Column[]::new));
  }

  /** What is not a number becomes NaN, which the estimator refuses by the column's name. */
  private static Column number(String name) {
    return functions.coalesce(
        Frames.column(name).try_cast(DataTypes.DoubleType), functions.lit(Double.NaN));
  }
}
