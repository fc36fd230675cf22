package org.onsager.spark;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.Param;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;

/** The columns of a DataFrame, as the estimator and its model read and write them. */
final class Frames {
  /** What messages call a DataFrame. */
  static final String NAME = "The DataFrame";

  private Frames() {}

  static void setDefaults(OnsagerParams stage) {
    stage.setDefault(stage.featuresCol(), "features");
    stage.setDefault(stage.offsetCol(), "");
    stage.setDefault(stage.predictionCol(), "prediction");
    stage.setDefault(stage.rawPredictionCol(), "rawPrediction");
    stage.setDefault(stage.probabilityCol(), "probability");
    stage.setDefault(stage.plugins(), new String[0]);
    stage.setDefault(stage.missing(), "");
    stage.setDefault(stage.na(), new String[0]);
    stage.setDefault(stage.unseen(), "");
    stage.setDefault(stage.dateFormat(), "");
    stage.setDefault(stage.decimal(), "");
  }

  /** The column of vectors; empty if none was named, and the frame has none of the usual name. */
  static String features(StructType schema, OnsagerParams stage) {
    String name = stage.getOrDefault(stage.featuresCol());
    return stage.isSet(stage.featuresCol())
            || stage instanceof OnsagerModel
            || List.of(schema.fieldNames()).contains(name)
        ? name
        : "";
  }

  /**
   * The words of the settings for reading cells, by key. Text has a decimal point unless it is
   * said.
   */
  static Map<String, List<String>> reading(OnsagerParams stage, boolean cells) {
    Map<String, List<String>> words = new LinkedHashMap<>();
    if (cells) {
      words.put("decimal", List.of("."));
    }
    words.putAll(
        words(
            stage,
            stage.missing(),
            stage.na(),
            stage.unseen(),
            stage.dateFormat(),
            stage.decimal()));
    return words;
  }

  /**
   * The words of those parameters that are not empty, by the keys of the settings of their names.
   */
  static Map<String, List<String>> words(OnsagerParams stage, Param<?>... params) {
    Map<String, List<String>> words = new LinkedHashMap<>();
    for (Param<?> param : params) {
      Object value = stage.getOrDefault(param);
      List<String> items =
          value instanceof String[] all
              ? List.of(all)
              : value.equals("") ? List.of() : List.of((String) value);
      if (!items.isEmpty()) {
        words.put(param.name().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT), items);
      }
    }
    return words;
  }

  static Plugins plugins(OnsagerParams stage) {
    return Plugins.load(
            Arrays.stream(stage.getOrDefault(stage.plugins())).map(Path::of).toArray(Path[]::new))
        .orThrow();
  }

  /** The column with exactly this name, dots and all. */
  static Column column(String name) {
    return functions.col("`" + name.replace("`", "``") + "`");
  }

  /** A numeric column as doubles, or a constant if the name is empty. */
  static Column numbers(String name, double otherwise) {
    return name.isEmpty() ? functions.lit(otherwise) : column(name).cast(DataTypes.DoubleType);
  }

  static DataType type(StructType schema, String name) {
    if (!List.of(schema.fieldNames()).contains(name)) {
      throw new InvalidInputException(Names.unknown("column", name, List.of(schema.fieldNames())));
    }
    return schema.apply(name).dataType();
  }

  static void requireNumbers(StructType schema, String name) {
    if (!name.isEmpty()
        && !(type(schema, name) instanceof NumericType)
        && !type(schema, name).equals(DataTypes.BooleanType)) {
      throw InvalidInputException.of(
          "The column '%s' must hold numbers, not %s.", name, type(schema, name).simpleString());
    }
  }

  /** Checks the inputs, and adds the outputs that a model with this loss writes. */
  static StructType withOutputs(StructType schema, OnsagerParams stage, Loss loss) {
    String features = features(schema, stage);
    if (!features.isEmpty() && !type(schema, features).equals(SQLDataTypes.VectorType())) {
      throw InvalidInputException.of(
          "The column '%s' must hold vectors, as VectorAssembler makes them.", features);
    }
    if (!features.isEmpty()) {
      requireNumbers(schema, stage.getOrDefault(stage.offsetCol()));
    }
    StructType result = schema;
    for (Map.Entry<RowPredictor.Output, String> output : outputs(stage, loss).entrySet()) {
      if (List.of(result.fieldNames()).contains(output.getValue())) {
        throw InvalidInputException.of("The output column '%s' exists already.", output.getValue());
      }
      result = result.add(output.getValue(), output.getKey().type());
    }
    return result;
  }

  static Map<RowPredictor.Output, String> outputs(OnsagerParams stage, Loss loss) {
    Map<RowPredictor.Output, String> outputs = new EnumMap<>(RowPredictor.Output.class);
    outputs.put(RowPredictor.Output.PREDICTION, stage.getOrDefault(stage.predictionCol()));
    if (loss.labels() == LabelDomain.BINARY) {
      outputs.put(RowPredictor.Output.RAW, stage.getOrDefault(stage.rawPredictionCol()));
      if (loss.inverseLink().isPresent()) {
        outputs.put(RowPredictor.Output.PROBABILITY, stage.getOrDefault(stage.probabilityCol()));
      }
    }
    outputs.values().removeIf(String::isEmpty);
    return outputs;
  }

  /** The features' names from the column's metadata, and x1, x2 and so on where it has none. */
  static List<String> featureNames(Dataset<?> frame, String features) {
    AttributeGroup group = AttributeGroup.fromStructField(frame.schema().apply(features));
    int width = group.size();
    if (width < 0) {
      List<Row> first =
          frame.select(column(features)).where(column(features).isNotNull()).takeAsList(1);
      width = first.isEmpty() ? 0 : first.get(0).<Vector>getAs(0).size();
    }
    return featureNames(group, width);
  }

  /**
   * A model's columns in the order in which the vectors hold them. They are matched by name, unless
   * the vectors or the model have none.
   */
  static List<String> featureOrder(StructType schema, String features, List<String> columns) {
    AttributeGroup group = AttributeGroup.fromStructField(schema.apply(features));
    List<String> names = featureNames(group, Math.max(0, group.size()));
    if (Set.copyOf(names).equals(Set.copyOf(columns)) && group.attributes().isDefined()) {
      return names;
    }
    if (areUnnamed(names) || areUnnamed(columns)) {
      return columns;
    }
    throw InvalidInputException.of(
        "The column '%s' holds the features %s, but the model was fitted to %s. Assemble the same"
            + " features, in any order.",
        features, Names.list(names), Names.list(columns));
  }

  private static boolean areUnnamed(List<String> names) {
    return IntStream.range(0, names.size()).allMatch(j -> names.get(j).equals("x" + (j + 1)));
  }

  private static List<String> featureNames(AttributeGroup group, int width) {
    Attribute[] attributes =
        group.attributes().isDefined() ? group.attributes().get() : new Attribute[0];
    List<String> names =
        IntStream.range(0, width)
            .mapToObj(
                j ->
                    j < attributes.length && attributes[j].name().isDefined()
                        ? attributes[j].name().get()
                        : "x" + (j + 1))
            .toList();
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw InvalidInputException.of("Two features are called '%s'. Rename one.", name);
      }
    }
    return names;
  }
}
