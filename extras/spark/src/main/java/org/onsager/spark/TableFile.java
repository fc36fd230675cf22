package org.onsager.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.FitResult;
import org.onsager.app.cli.Host;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.data.DistributedTable.Input;
import org.onsager.app.data.DistributedTable.Level;
import org.onsager.app.io.Options;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.read.HeaderRow;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.scorer.row.CellText;

/**
 * A table that Spark reads: CSV or TSV with a header, by the name's ending, and otherwise Parquet.
 */
final class TableFile implements DistributedTable {
  /** A name that no column of a file is likely to have. */
  private static final String FEATURES = "onsager:features";

  /** Most targets show a third value within so many rows, and need no pass to count them. */
  private static final int GLANCE = 1000;

  private final Supplier<SparkSession> spark;
  private final String location;
  private final Plugins plugins;
  private @Nullable Dataset<Row> table;
  private @Nullable FrameTable frame;
  private int scans;
  private boolean multiLine;

  private TableFile(Supplier<SparkSession> spark, String location, Plugins plugins) {
    this.spark = spark;
    this.location = location;
    this.plugins = plugins;
  }

  /** Runs a fit on the table, and words Spark's failures. */
  static Host.Run fit(
      Supplier<SparkSession> spark,
      String location,
      Plugins plugins,
      Function<DistributedTable, FitResult> fit) {
    TableFile file = new TableFile(spark, location, plugins);
    try {
      FitResult result = fit.apply(file);
      FitSummary summary = Objects.requireNonNull(file.frame).summary();
      Map<String, Long> costs = new LinkedHashMap<>();
      costs.put("passes", (long) summary.passes() + file.scans);
      costs.put("bytes", summary.bytes());
      return new Host.Run(result, costs);
    } catch (Exception e) {
      // Spark throws checked exceptions that it does not declare.
      if (e instanceof SparkThrowable failure) {
        // Spark classifies the faults of files and queries, but not those of a cluster.
        throw failure.getCondition() == null
            ? SparkFailures.explained(e)
            : new InvalidInputException(
                "Cannot use " + location + ": " + SparkFailures.cause(e), e);
      }
      throw e;
    } finally {
      Optional.ofNullable(file.frame).ifPresent(FrameTable::close);
    }
  }

  @Override
  public List<String> inputs(List<String> roles, List<String> ignored) {
    Dataset<Row> read = read(!ignored.isEmpty());
    table = read;
    Stream.concat(roles.stream(), ignored.stream())
        .forEach(name -> Frames.type(read.schema(), name));
    requireNames(List.of(read.columns()), Stream.concat(roles.stream(), ignored.stream()).toList());
    if (multiLine) {
      requireNoRowsInCells(read, ignored);
    }
    List<String> inputs =
        Arrays.stream(read.columns())
            .filter(name -> !roles.contains(name) && !ignored.contains(name))
            .toList();
    if (inputs.isEmpty()) {
      throw new InvalidInputException("The table has no input column.");
    }
    return inputs;
  }

  /** Only a column that is left out can hold free text, and so a line break. */
  private Dataset<Row> read(boolean mayHoldText) {
    if (delimiter().isEmpty()) {
      return spark.get().read().parquet(location);
    }
    multiLine = mayHoldText && hasOpenQuote();
    return spark
        .get()
        .read()
        .option("header", true)
        .option("sep", delimiter().get())
        .option("escape", "\"")
        .option("ignoreLeadingWhiteSpace", true)
        .option("ignoreTrailingWhiteSpace", true)
        // One task must then read each file whole.
        .option("multiLine", multiLine)
        // Otherwise rows with too few or too many cells would pass, and so would files whose
        // columns are in another order.
        .option("mode", "FAILFAST")
        .option("columnPruning", false)
        .option("enforceSchema", false)
        .csv(location);
  }

  /** Empty for Parquet. */
  private Optional<String> delimiter() {
    String name = location.toLowerCase(Locale.ROOT).replaceFirst("(\\.gz|\\.bz2|/+)$", "");
    return name.endsWith(".csv")
        ? Optional.of(",")
        : name.endsWith(".tsv") ? Optional.of("\t") : Optional.empty();
  }

  /** Refuses a first row of data as the header, and row names as an input. */
  private void requireNames(List<String> columns, List<String> named) {
    if (delimiter().isPresent() && HeaderRow.isNumbers(columns)) {
      throw new InvalidInputException(
          Message.format(
                  "%s seems to have no header, and the cluster takes neither %s nor %s.",
                  location, Options.NO_HEADER, Options.HEADER)
              .mend("Give it a first line with a word among its names, or fit on one machine."));
    }
    String first = columns.get(0);
    // Spark calls a column without a name by its position.
    boolean unnamed = first.equals("_c0") && !columns.contains("_c1");
    if ((unnamed || HeaderRow.namesRows(first)) && !named.contains(first)) {
      throw new InvalidInputException(
          Message.format("The first column of %s seems to hold row names.", location)
              .mend(
                  "Leave it out with %s, or rename it.",
                  Options.list(Options.IGNORE, List.of(first))));
    }
  }

  /** Two stray quotes make one cell of the rows between them. Prose has spaces after its commas. */
  private void requireNoRowsInCells(Dataset<Row> rows, List<String> ignored) {
    scans++;
    String mark = delimiter().orElseThrow();
    String cell = "[^" + mark + "\r\n]*+";
    String row =
        "(?m)[\r\n](" + cell + mark + "(?! )){" + (rows.columns().length - 1) + "}" + cell + "$";
    Column swallows =
        ignored.stream()
            .map(name -> Frames.column(name).rlike(row))
            .reduce(Column::or)
            .orElseThrow();
    if (!rows.where(swallows).isEmpty()) {
      throw InvalidInputException.of(
          "A quote in %s is not closed, so rows have become part of a cell. Close or remove it; a"
              + " fit on one machine names the lines.",
          location);
    }
  }

  private boolean hasOpenQuote() {
    scans++;
    Column quotes = functions.regexp_count(functions.col("value"), functions.lit("\""));
    return !spark.get().read().text(location).where(quotes.mod(2).equalTo(1)).isEmpty();
  }

  @Override
  public List<String> twoValues(String column, Optional<String> weights) {
    Dataset<Row> rows = Objects.requireNonNull(table);
    Dataset<Row> labels =
        weights
            .map(name -> rows.where(number(name).notEqual(0)))
            .orElse(rows)
            .select(label(column));
    if (labels.takeAsList(GLANCE).stream().distinct().count() > 2) {
      return List.of();
    }
    scans++;
    List<Row> distinct = labels.distinct().takeAsList(3);
    if (distinct.stream().anyMatch(row -> CellText.isMissing(row.getString(0)))) {
      throw RowReader.missing(column);
    }
    List<String> values = distinct.stream().map(row -> row.getString(0)).toList();
    if (values.size() != 2) {
      return List.of();
    }
    double[] numbers =
        values.stream().flatMapToDouble(value -> Numbers.parse(value).stream()).sorted().toArray();
    return numbers.length == 2
        ? Arrays.stream(numbers).mapToObj(Numbers::exact).toList()
        : values.stream()
            .sorted(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()))
            .toList();
  }

  /** As text, in which equal numbers are spelled alike. */
  private Column label(String name) {
    Column text = Categories.text(name);
    if (Frames.type(Objects.requireNonNull(table).schema(), name) instanceof BooleanType) {
      return text;
    }
    return functions.coalesce(
        functions.when(
            functions.not(number(name).isNaN()), number(name).plus(0.0).cast(DataTypes.StringType)),
        text);
  }

  @Override
  public Map<String, List<Level>> levels(
      List<String> inputs, List<String> declared, Optional<String> weights) {
    Dataset<Row> rows = Objects.requireNonNull(table);
    declared.forEach(name -> Frames.type(rows.schema(), name));
    List<String> categories = Categories.among(rows, inputs, declared);
    if (categories.isEmpty()) {
      return Map.of();
    }
    scans++;
    return Categories.levels(
        rows, categories, weights.map(this::number).orElse(functions.lit(1.0)));
  }

  @Override
  public Shards shards(Query query) {
    return shards(
        query, query.inputs().stream().map(name -> new Input(name, 1, Map.of())).toList());
  }

  /** The columns with a role as doubles, and the inputs as a vector. */
  @Override
  public Shards shards(Query query, List<Input> inputs) {
    AttributeGroup names =
        new AttributeGroup(
            FEATURES,
            query.inputs().stream()
                .map(name -> NumericAttribute.defaultAttr().withName(name))
                .toArray(Attribute[]::new));
    List<Column> columns = new ArrayList<>();
    columns.add(Categories.vector(inputs, this::number).as(FEATURES, names.toMetadata()));
    columns.add(
        (query.classes().isEmpty()
                ? number(query.target())
                : is(query.target(), query.classes().get(1)))
            .as(query.target()));
    Stream.of(query.weights(), query.offset(), query.foldColumn())
        .flatMap(Optional::stream)
        .forEach(name -> columns.add(number(name).as(name)));
    frame =
        new FrameTable(
            Objects.requireNonNull(table).select(columns.toArray(Column[]::new)),
            FEATURES,
            plugins);
    return frame.shards(query);
  }

  private Column is(String name, String value) {
    OptionalDouble number = Numbers.parse(value);
    return number.isPresent()
        ? number(name).equalTo(number.getAsDouble())
        : label(name).equalTo(value);
  }

  /** What is not a number becomes NaN, which the fit refuses by the column's name. */
  private Column number(String name) {
    Column cell = Frames.column(name);
    if (Frames.type(Objects.requireNonNull(table).schema(), name) instanceof StringType) {
      // Spark's cast takes Java's literals, such as 3D, 4F and 0x1p3.
      cell = functions.when(functions.not(cell.rlike("[dDfFxX]")), cell);
    }
    return functions.coalesce(cell.try_cast(DataTypes.DoubleType), functions.lit(Double.NaN));
  }

  @Override
  public void fitted(Fit fit, Optional<TunedFit> tuning) {
    Objects.requireNonNull(frame).fitted(fit, tuning);
  }
}
