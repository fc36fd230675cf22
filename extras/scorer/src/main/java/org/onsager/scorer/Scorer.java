package org.onsager.scorer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.scorer.json.DocumentException;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.ModelFile;
import org.onsager.scorer.model.Question;
import org.onsager.scorer.model.ResidualQuantiles;
import org.onsager.scorer.model.StoredModel;

/**
 * Predicts from a model file , as {@code onsager predict} does. Immutable and thread-safe. Whatever
 * cannot be scored throws a {@link ScoringException}.
 *
 * <pre>{@code
 * Scorer scorer = Scorer.load(Path.of("model.json"));
 * double price = scorer.predict(Map.of("area", 71.5, "district", "north")).value();
 * }</pre>
 */
public final class Scorer {
  private final Request request;
  private final Question question;
  private final List<String> classes;

  /** How many of the fields are inputs of the predictor. */
  private final int features;

  private final Field[] fields;
  private final Map<String, Integer> places = new HashMap<>();
  private final List<String> outputs;

  /** How many of the fields must be given. */
  private final int required;

  // Each model needs arrays of its own sizes. The value does not lead back to its key.
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<RowScorer> rows;

  private Scorer(Request request) {
    // A thread's value must not lead back to this scorer.
    Field[] all = request.fields();
    this.request = request;
    this.question = request.question();
    this.classes = request.model().classes();
    this.features = request.layout().features().size();
    this.fields = all;
    this.outputs = request.outputs();
    this.required = request.isIndexed() ? 0 : fields.length - (request.readsWeights() ? 1 : 0);
    this.rows = ThreadLocal.withInitial(() -> new RowScorer(request, all));
    for (int j = 0; j < fields.length; j++) {
      places.putIfAbsent(fields[j].name, j);
    }
  }

  /** Reads a model file. */
  public static Scorer load(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      return load(bytes);
    }
  }

  /** Reads a model file's bytes, such as a resource's, and leaves the stream open. */
  public static Scorer load(InputStream bytes) throws IOException {
    return parse(new String(bytes.readAllBytes(), StandardCharsets.UTF_8));
  }

  /** Reads a model file's text. */
  public static Scorer parse(String json) {
    try {
      ModelFile file = new ModelFile(json, new Declared());
      StoredModel model = file.model();
      boolean imputed = model.schema().layout() instanceof Layout.Named named && named.imputed();
      return new Scorer(
          new Request(
              Question.of(model),
              file.provenance().get("data").get("weights").optionalText(),
              imputed,
              false));
    } catch (DocumentException e) {
      throw new ScoringException("The model file is damaged. " + e.getMessage());
    }
  }

  /** Adds {@code low} and {@code high}, which hold a new row's label with this probability. */
  public Scorer withInterval(double level) {
    List<ResidualQuantiles> residuals = question.model().residuals().plain();
    if (residuals.isEmpty()) {
      throw new ScoringException(
          "The model has no intervals: they are for quantities, and need a fit that held rows"
              + " out.");
    }
    double highest = residuals.get(0).highestLevel();
    if (!(level > 0 && level <= highest)) {
      throw ScoringException.of(
          "The level is %s, and this model supports those above 0 up to %s.", level, highest);
    }
    return with(question.withInterval(level), request.missingAsMean(), request.unseenAsMean());
  }

  /** Adds a survival model's chance to outlive each time, named as in {@code survival=365}. */
  public Scorer withTimes(double... times) {
    if (question.model().baseline().isEmpty()) {
      throw new ScoringException("Times need a survival model.");
    }
    if (!Arrays.stream(times).allMatch(time -> time >= 0 && Double.isFinite(time))) {
      throw new ScoringException("A time must be finite, and zero or more.");
    }
    return with(question.withTimes(times), request.missingAsMean(), request.unseenAsMean());
  }

  /** Lets the training mean stand in for a missing value, as it does anyway if the fit imputed. */
  public Scorer withMissingAsMean() {
    return with(question, true, request.unseenAsMean());
  }

  /** Lets the training shares of the levels stand in for one that the fit did not see. */
  public Scorer withUnseenAsMean() {
    return with(question, request.missingAsMean(), true);
  }

  private Scorer with(Question asked, boolean missing, boolean unseen) {
    return new Scorer(new Request(asked, request.weights(), missing, unseen));
  }

  /**
   * The columns that a row needs: the model's inputs, any offset or exposure, the stratum after
   * {@link #withTimes}, and last a weight that narrows an interval, which may be left out.
   */
  public List<String> inputs() {
    return Stream.of(fields).map(field -> field.name).distinct().toList();
  }

  /** The names of a row's answers, which are the columns of {@code onsager predict}. */
  public List<String> outputs() {
    return outputs;
  }

  /** A classifier's labels, of two the negative one first; else none. */
  public List<String> classes() {
    return classes;
  }

  /**
   * Scores values by their columns' names, and ignores other keys. A value is a number, text, a
   * boolean or a {@code java.time} date; null and NaN are missing. A LIBSVM model's keys are the
   * indices, and those left out are 0.
   */
  public Score predict(Map<String, ?> row) {
    RowScorer scorer = rows.get();
    scorer.clear();
    if (request.isIndexed()) {
      row.forEach(
          (name, value) -> {
            Integer place = places.get(name);
            if (place != null) {
              scorer.set(place, cell(place, value));
            } else {
              requireIndex(name);
            }
          });
    }
    int named = request.isIndexed() ? 0 : fields.length;
    for (int j = 0; j < named; j++) {
      Object value = row.get(fields[j].name);
      if (value == null && j < required && !row.containsKey(fields[j].name)) {
        throw fields[j].error("is not among the row's keys.");
      }
      scorer.set(j, cell(j, value));
    }
    double[] values = new double[outputs.size()];
    scorer.score(values);
    return new Score(outputs, values, classes());
  }

  /** An index beyond the training file's is left out, as the command line does. */
  private void requireIndex(String name) {
    if (!places.containsKey(name) && !name.matches("[1-9]\\d*")) {
      throw ScoringException.of(
          "The model's columns are numbered from %s, so '%s' is none.", fields[0].name, name);
    }
  }

  private double cell(int place, @Nullable Object value) {
    Field field = fields[place];
    double cell = field.cell(value);
    if (cell == -1 && !field.levels.isEmpty()) {
      boolean input = place < features;
      if (!(input && request.unseenAsMean())) {
        throw field.unseen(value, input ? RowScorer.UNSEEN_MEND : "");
      }
    }
    return cell;
  }

  /**
   * The number that stands for a value in an array: a level's position, or a date's days since
   * 1970.
   */
  public double code(String input, @Nullable Object value) {
    Integer place = places.get(input);
    if (place == null) {
      throw new ScoringException("The model has no input '" + input + "'.");
    }
    return cell(place, value);
  }

  /** Prepares to score arrays with these columns, among which are all the {@link #inputs}. */
  public Bound bind(List<String> columns) {
    Map<String, Integer> given = new HashMap<>();
    for (String column : columns) {
      if (request.isIndexed()) {
        requireIndex(column);
      }
      if (given.put(column, given.size()) != null) {
        throw new ScoringException("The column '" + column + "' is given twice.");
      }
    }
    for (int j = 0; j < required; j++) {
      if (!given.containsKey(fields[j].name)) {
        throw fields[j].error("is not among the columns.");
      }
    }
    int[] targets =
        IntStream.range(0, fields.length).filter(j -> given.containsKey(fields[j].name)).toArray();
    if (targets.length == 0 && fields.length > 0) {
      throw new ScoringException("No column is one of the model's inputs.");
    }
    int[] sources =
        Arrays.stream(targets).map(j -> given.getOrDefault(fields[j].name, 0)).toArray();
    return new Bound(columns.size(), sources, targets);
  }

  /**
   * Scores arrays in a fixed order of columns, and allocates nothing after a thread's first rows. A
   * category or a date is its {@link #code}, and NaN is missing. Immutable and thread-safe.
   */
  public final class Bound {
    private final int width;
    private final int[] sources;
    private final int[] targets;

    private Bound(int width, int[] sources, int[] targets) {
      this.width = width;
      this.sources = sources;
      this.targets = targets;
    }

    /** The row's {@link Score#value}. */
    public double predict(double[] row) {
      RowScorer scorer = filled(row);
      scorer.score(scorer.outputs);
      return Score.present(scorer.outputs[0]);
    }

    /**
     * Writes all the {@link #outputs}, in their order. A relative hazard that is too large for a
     * double is NaN.
     */
    public void predict(double[] row, double[] into) {
      if (into.length != outputs.size()) {
        throw ScoringException.of("There are %s places for the outputs %s.", into.length, outputs);
      }
      filled(row).score(into);
    }

    private RowScorer filled(double[] row) {
      if (row.length != width) {
        throw ScoringException.of("There are %s values for %s columns.", row.length, width);
      }
      RowScorer scorer = rows.get();
      scorer.clear();
      for (int k = 0; k < targets.length; k++) {
        scorer.set(targets[k], row[sources[k]]);
      }
      return scorer;
    }
  }
}
