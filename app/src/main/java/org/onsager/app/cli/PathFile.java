package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.FitResult;
import org.onsager.app.io.RowWriter;
import org.onsager.app.result.PathPoint;
import org.onsager.core.validation.Risk;

/** The path of a penalised fit as CSV: a row per λ, and an empty cell where there is no value. */
final class PathFile {
  private static final List<String> COLUMNS =
      List.of(
          "lambda",
          "converged",
          "chosen",
          "nonzeros",
          "objective",
          "risk",
          "standardError",
          "intercept");

  private PathFile() {}

  /** Writes a filter's curve in its place, and with several classes each one's rows in turn. */
  static void write(FitResult result, Writer out) throws IOException {
    boolean multiclass = !result.classes().isEmpty();
    Map<String, FitResult> parts = multiclass ? result.classes() : Map.of("", result);
    boolean penalized = parts.values().stream().allMatch(part -> part.path().isPresent());
    List<String> inputs = penalized ? result.model().columns() : List.of();
    List<String> header = new ArrayList<>(multiclass ? List.of("class") : List.of());
    header.addAll(penalized ? COLUMNS : CurveFile.COLUMNS);
    header.addAll(distinctFrom(header, inputs));
    RowWriter rows = Format.CSV.rows(out, header);
    parts.forEach(
        (label, part) -> {
          Consumer<List<@Nullable Object>> write =
              cells -> {
                if (multiclass) {
                  cells.add(0, label);
                }
                rows.write(cells);
              };
          part.curve().forEach(point -> write.accept(CurveFile.cells(point)));
          part.path()
              .ifPresent(
                  path ->
                      IntStream.range(0, path.points().size())
                          .forEach(
                              k ->
                                  write.accept(
                                      cells(
                                          path.points().get(k),
                                          k == path.chosen(),
                                          inputs.size()))));
        });
    rows.finish();
  }

  /** An input that is called like one of the file's own columns gets a prefix. */
  private static List<String> distinctFrom(List<String> own, List<String> inputs) {
    Set<String> taken = new HashSet<>(inputs);
    List<String> names = new ArrayList<>();
    for (String input : inputs) {
      String name = input;
      while (own.contains(input) && !taken.add(name)) {
        name = "coefficient:" + name;
      }
      names.add(name);
    }
    return names;
  }

  private static List<@Nullable Object> cells(PathPoint point, boolean chosen, int width) {
    Optional<PathPoint.Optimum> optimum = point.optimum();
    List<@Nullable Object> cells = new ArrayList<>();
    cells.add(point.lambda());
    cells.add(optimum.isPresent());
    cells.add(chosen);
    cells.add(optimum.map(PathPoint.Optimum::nonzeros).orElse(null));
    cells.add(optimum.map(PathPoint.Optimum::objective).orElse(null));
    Optional<Risk> risk = point.risk().filter(estimate -> Double.isFinite(estimate.value()));
    cells.add(risk.map(Risk::value).orElse(null));
    cells.add(
        risk.map(Risk::standardError)
            .filter(OptionalDouble::isPresent)
            .map(OptionalDouble::getAsDouble)
            .orElse(null));
    cells.add(optimum.map(PathPoint.Optimum::intercept).orElse(null));
    for (int j = 0; j < width; j++) {
      cells.add(optimum.isPresent() ? Double.valueOf(optimum.get().coefficient(j)) : null);
    }
    return cells;
  }
}
