package org.onsager.app.bridge;

import com.google.common.primitives.Doubles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.onsager.app.CurvePoint;
import org.onsager.app.FitResult;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.Prediction;
import org.onsager.app.SweepResult;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Json;
import org.onsager.app.read.Identifiers;
import org.onsager.app.result.Comparison;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.app.result.PredictionInterval;
import org.onsager.app.result.Rating;
import org.onsager.app.sweep.Row;
import org.onsager.core.Names;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Risk;

/** Data and results as flat arrays. A number that does not exist is NaN. */
public final class Bulk {
  /** The keys of a row of {@link #path}, which the coefficients follow. */
  public static final List<String> PATH_KEYS =
      List.of(
          "lambda",
          "converged",
          "chosen",
          "nonzeros",
          "objective",
          "risk",
          "standardError",
          "intercept");

  private static final int TILE = 64;

  private Bulk() {}

  /** Copies a matrix that is stored by rows or by columns. */
  public static Matrix dense(ByteBuffer bytes, int rows, int columns, boolean byRows) {
    DoubleBuffer values = bytes.order(ByteOrder.nativeOrder()).asDoubleBuffer();
    double[][] copy = new double[columns][rows];
    for (int j = 0; !byRows && j < columns; j++) {
      values.get(copy[j]);
    }
    double[][] tile = new double[byRows ? Math.min(TILE, rows) : 0][columns];
    for (int first = 0; byRows && first < rows; first += TILE) {
      int height = Math.min(TILE, rows - first);
      for (int i = 0; i < height; i++) {
        values.get(tile[i]);
      }
      for (int j = 0; j < columns; j++) {
        for (int i = 0; i < height; i++) {
          copy[j][first + i] = tile[i][j];
        }
      }
    }
    return DenseMatrix.wrapColumns(rows, copy);
  }

  /** The texts that NUL characters separate. */
  public static List<String> split(String joined) {
    return List.of(joined.split("\0", -1));
  }

  public static String join(Collection<String> texts) {
    return String.join("\0", texts);
  }

  /** Whether a column of numbers may be an identifier, which only a table leaves out. */
  public static boolean namesIdentifier(List<String> names) {
    return names.stream().anyMatch(Identifiers::isName);
  }

  public static double[] values(Map<String, Double> named) {
    return Doubles.toArray(named.values());
  }

  /** A fit's notices, after one of the columns that it left out, since no summary is printed. */
  public static List<String> notices(FitResult result) {
    List<String> notices = new ArrayList<>(result.notices());
    List<String> unused =
        result.columns().stream()
            .filter(column -> column.kind().isLeftOut())
            .map(column -> "'" + column.column() + "' (" + column.kind() + ")")
            .toList();
    if (!unused.isEmpty()) {
      boolean keepable =
          result.columns().stream()
              .anyMatch(column -> column.kind() == ColumnReading.Kind.IDENTIFIER);
      notices.add(
          0,
          "Left out of the fit: "
              + Names.list(unused)
              + "."
              + (keepable ? " To keep an identifier, name it in categorical or numeric." : ""));
    }
    return notices;
  }

  /** Adds the notices to the list. */
  public static List<Optional<Prediction>> predict(
      Model model, DataFile file, List<String> notices) {
    List<Optional<Prediction>> predictions = new ArrayList<>();
    notices.addAll(model.predict(file, List.of(), row -> predictions.add(row.prediction())));
    return predictions;
  }

  public static List<Optional<Prediction>> predict(Model model, Matrix features, double[] weights) {
    return model.predict(features, new double[weights.length], weights).stream()
        .map(Optional::of)
        .toList();
  }

  /** So many numbers of each prediction, row after row. */
  public static double[] numbers(List<Optional<Prediction>> predictions, String key, int width) {
    double[] flat = Vectors.filled(Math.multiplyExact(predictions.size(), width), Double.NaN);
    for (int i = 0; i < predictions.size(); i++) {
      if (predictions.get(i).isPresent()) {
        System.arraycopy(numbers(predictions.get(i).get(), key), 0, flat, i * width, width);
      }
    }
    return flat;
  }

  private static double[] numbers(Prediction row, String key) {
    return switch (key) {
      case "value" -> row.outputs().isEmpty() ? new double[] {row.value()} : values(row.outputs());
      case "link" -> new double[] {row.link()};
      case "probability" ->
          row.probabilities().isEmpty()
              ? new double[] {row.probability().orElseThrow()}
              : values(row.probabilities());
      case "low" -> row.intervals().stream().mapToDouble(PredictionInterval::low).toArray();
      case "high" -> row.intervals().stream().mapToDouble(PredictionInterval::high).toArray();
      case "survival" -> Doubles.toArray(row.survival());
      case "explanation" ->
          row.explanations().stream()
              .flatMapToDouble(
                  each ->
                      DoubleStream.concat(
                          DoubleStream.of(each.base(), each.offset()),
                          Arrays.stream(values(each.shares()))))
              .toArray();
      default -> throw new IllegalArgumentException(key);
    };
  }

  /** A row for each λ: the {@link #PATH_KEYS}, and then so many coefficients. */
  public static double[] path(PenaltyPath path, int columns) {
    int width = PATH_KEYS.size() + columns;
    double[] flat = new double[Math.multiplyExact(path.points().size(), width)];
    for (int k = 0; k < path.points().size(); k++) {
      PathPoint point = path.points().get(k);
      Optional<PathPoint.Optimum> optimum = point.optimum();
      double[] own = {
        point.lambda(),
        optimum.isPresent() ? 1 : 0,
        k == path.chosen() ? 1 : 0,
        optimum.map(found -> (double) found.nonzeros()).orElse(Double.NaN),
        optimum.map(PathPoint.Optimum::objective).orElse(Double.NaN),
        point.risk().map(Risk::value).orElse(Double.NaN),
        point.risk().map(risk -> risk.standardError().orElse(Double.NaN)).orElse(Double.NaN),
        optimum.map(PathPoint.Optimum::intercept).orElse(Double.NaN)
      };
      System.arraycopy(own, 0, flat, k * width, own.length);
      int start = k * width + own.length;
      optimum.ifPresentOrElse(
          found -> found.support().forEach(j -> flat[start + j] = found.coefficient(j)),
          () -> Arrays.fill(flat, start, start + columns, Double.NaN));
    }
    return flat;
  }

  /** For each stage of a filter: its index, λ, and its training and held-out errors. */
  public static double[] curve(List<CurvePoint> curve) {
    return curve.stream()
        .flatMapToDouble(
            point ->
                DoubleStream.of(
                    point.index(),
                    point.lambda(),
                    point.training().value(),
                    point.heldOut().map(Risk::value).orElse(Double.NaN)))
        .toArray();
  }

  /** The rows as a JSON array of objects. */
  public static String rows(SweepResult result) {
    return Json.line(result.rows().stream().map(Row::cells).toList());
  }

  /**
   * An additive model's terms in JSON, each as its name, inputs, importance and degrees of freedom.
   */
  public static String terms(Model model) {
    return Json.line(
        model.terms().stream()
            .map(
                term ->
                    List.of(term.name(), term.inputs(), term.importance(), term.degreesOfFreedom()))
            .toList());
  }

  /**
   * The rating table in JSON. A row is its label, term, cells, at, effect, factor, low, high and
   * share, and a cell is its input and its number or text.
   */
  public static String table(Model model) {
    Function<Rating.Cell, List<Object>> pair =
        cell -> List.of(cell.input(), cell.number().isPresent() ? cell.number() : cell.text());
    return Json.line(
        model.table().stream()
            .map(
                row ->
                    List.of(
                        row.label().orElse(""),
                        row.term(),
                        row.cells().stream().map(pair).toList(),
                        row.at(),
                        row.effect(),
                        row.factor(),
                        row.low(),
                        row.high(),
                        row.share()))
            .toList());
  }

  /** An empty metric is the usual one. */
  public static Comparison compare(
      Model first, Model second, DataFile file, String metric, String weights) {
    return first.compare(
        second,
        file,
        Optional.of(metric)
            .filter(name -> !name.isEmpty())
            .map(name -> Names.choice("metric", name, Metric.values())),
        Optional.of(weights));
  }

  /** What a joint loss is fitted to, by its specification; empty for any other. */
  public static String responseKind(Onsager onsager, String loss) {
    Spec spec = Spec.parse(loss);
    return onsager.catalogue().has(JointLoss.KIND, spec.name())
        ? new Context(onsager.catalogue(), onsager.algebra())
            .create(JointLoss.KIND, spec)
            .response()
            .name()
        : "";
  }
}
