package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.sweep.Grid;
import org.onsager.core.Numbers;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.CorrelatedCurve;
import org.onsager.theory.filter.FilterCurve;

/** A filter along its stages on a grid of α: what theory and simulation have in common. */
record FilterStudy(Setting setting, Grid alpha, SpectralFilter filter, Checkpoints stages) {
  FilterStudy {
    Grid.requireWithinLimit((double) alpha.size() * stages.size());
  }

  FilterCurve theory(double ratio) {
    return new FilterCurve(setting.ensemble(), setting.teacher(), setting.prior(), ratio);
  }

  /** What a filter's rows take from the spectrum of AᵀA. */
  private record Scale(double step, DoubleUnaryOperator effectiveDimension) {}

  private Scale scale(double ratio) {
    return CorrelatedCurve.of(setting, ratio)
        .map(curve -> new Scale(curve.step(), curve::effectiveDimension))
        .orElseGet(
            () -> {
              FilterCurve curve = theory(ratio);
              return new Scale(curve.step(), curve::effectiveDimension);
            });
  }

  /** Refuses a filter that has no exact curve on these columns. */
  void requireCurve() {
    CorrelatedCurve.of(setting, alpha.values().get(0))
        .ifPresent(curve -> curve.requireExact(filter));
  }

  Map<String, String> fixed() {
    Map<String, String> fixed = new LinkedHashMap<>(Map.of("filter", filter.spec().toString()));
    fixed.putAll(Study.describe(setting));
    fixed.keySet().removeAll(List.of("loss", "penalty"));
    return fixed;
  }

  /** A name for each α, once the ensemble and the teacher have accepted it. */
  List<String> names(String prefix) {
    alpha.values().forEach(this::scale);
    String stem = prefix + " " + Study.name(stages) + Study.contentOfFiles(setting);
    return alpha.values().stream().map(ratio -> stem + " alpha=" + Numbers.exact(ratio)).toList();
  }

  /** The longer grid first. */
  List<Curve.Input> inputs() {
    List<Curve.Input> inputs = new ArrayList<>();
    if (stages.size() > 1 || alpha.size() == 1) {
      inputs.add(Curve.Input.of(stages));
    }
    if (alpha.size() > 1) {
      inputs.add(alpha.size() > stages.size() ? 0 : 1, Curve.Input.of("alpha", alpha));
    }
    return inputs;
  }

  /** The keys that {@link #rows} fills. */
  List<String> placeColumns() {
    return stages.iterative()
        ? List.of("alpha", "iteration", "lambda", "effectiveDimension")
        : List.of("alpha", "lambda", "effectiveDimension");
  }

  /**
   * The theory's observables at each stage.
   *
   * @throws NoAnswerException if the filter diverges
   */
  List<Observables> predicted(double ratio) {
    Optional<CorrelatedCurve> correlated = CorrelatedCurve.of(setting, ratio);
    if (correlated.isPresent()) {
      requireCurve();
      return stages.values().stream().map(correlated.get()::tikhonov).toList();
    }
    FilterCurve curve = theory(ratio);
    List<FilterCurve.Point> points =
        filter instanceof IterativeFilter iterative
            ? curve.after(iterative, stages.values().stream().mapToInt(Double::intValue).toArray())
            : stages.values().stream()
                .map(lambda -> curve.at((DirectFilter) filter, lambda))
                .toList();
    return points.stream().map(FilterCurve.Point::observables).toList();
  }

  /** Starts a row for each stage. */
  List<RowBuilder> rows(double ratio) {
    Scale theory = scale(ratio);
    List<RowBuilder> rows = new ArrayList<>();
    for (double stage : stages.values()) {
      RowBuilder row = new RowBuilder().number("alpha", ratio).number(stages.key(), stage);
      if (!(filter instanceof IterativeFilter iterative)) {
        row.number("effectiveDimension", theory.effectiveDimension().applyAsDouble(stage));
      } else if (iterative.isFixed()) {
        double lambda = iterative.lambda((int) stage) / theory.step();
        row.number("lambda", lambda)
            .number("effectiveDimension", theory.effectiveDimension().applyAsDouble(lambda));
      }
      rows.add(row);
    }
    return rows;
  }
}
