package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.onsager.app.FitResult;
import org.onsager.app.io.RowWriter;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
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

  /**
   * Writes a filter's curve in its place, and with several classes or targets each one's rows in
   * turn.
   */
  static void write(FitResult result, Writer out) throws IOException {
    List<String> header = new ArrayList<>(TermTable.partColumn(result.model()));
    boolean labelled = !header.isEmpty();
    Map<String, PenaltyPath> paths = new LinkedHashMap<>();
    Map<String, FitResult> parts =
        result.classes().isEmpty() ? Map.of("", result) : result.classes();
    parts.forEach((label, part) -> part.path().ifPresent(path -> paths.put(label, path)));
    result.outputs().forEach((label, output) -> paths.put(label, output.path()));
    List<String> inputs = paths.isEmpty() ? List.of() : result.model().columns();
    header.addAll(paths.isEmpty() ? CurveFile.COLUMNS : COLUMNS);
    header.addAll(distinctFrom(List.copyOf(header), inputs));
    RowWriter rows = Format.CSV.rows(out, header);
    BiConsumer<String, List<@Nullable Object>> write =
        (label, cells) -> {
          if (labelled) {
            cells.add(0, label);
          }
          rows.write(cells);
        };
    parts.forEach(
        (label, part) ->
            part.curve().forEach(point -> write.accept(label, CurveFile.cells(point))));
    paths.forEach(
        (label, path) -> {
          for (int k = 0; k < path.points().size(); k++) {
            write.accept(label, cells(path.points().get(k), k == path.chosen(), inputs.size()));
          }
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
    cells.add(risk.flatMap(each -> each.standardError().stream().boxed().findFirst()).orElse(null));
    cells.add(optimum.map(PathPoint.Optimum::intercept).orElse(null));
    for (int j = 0; j < width; j++) {
      cells.add(optimum.isPresent() ? Double.valueOf(optimum.get().coefficient(j)) : null);
    }
    return cells;
  }
}
