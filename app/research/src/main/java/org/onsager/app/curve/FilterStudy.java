package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.FilterValues;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.CorrelatedCurve;
import org.onsager.theory.filter.FilterCurve;

/**
 * A filter along its stages on a grid of α: what theory and simulation have in common.
 *
 * @param best whether the one stage stands for a {@link BestIteration} that is yet to be found
 */
record FilterStudy(
    Setting setting, Grid alpha, SpectralFilter filter, Checkpoints stages, boolean best) {
  private static final String SIMULATE =
      " It can be simulated; in an experiment, add theory = false.";

  FilterStudy {
    Grid.requireWithinLimit((double) alpha.size() * stages.size());
    Loss loss = setting.loss();
    if (loss.derivatives().isEmpty()) {
      throw InvalidInputException.of(
          "A filter needs a differentiable loss, and '%s' is not.", loss.spec());
    }
    if (!isSquared(loss)
        && !(filter instanceof IterativeFilter iterative && iterative.takesAnySmoothLoss())) {
      throw InvalidInputException.of(
          "The filter '%s' needs the squared loss, not '%s'. Use gradient-descent, heavy-ball,"
              + " nesterov or sgd.",
          filter.spec(), loss.spec());
    }
  }

  private static boolean isSquared(Loss loss) {
    return loss.isLeastSquares() && loss.curvature().upper() == 1;
  }

  /** The same at one α, after these numbers of iterations. */
  FilterStudy at(double ratio, List<Double> iterations) {
    return new FilterStudy(
        setting,
        Grid.of(ratio),
        filter,
        new Checkpoints(stages.filter(), true, iterations, true),
        false);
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

  boolean hasCurve() {
    try {
      requireCurve();
      return true;
    } catch (InvalidInputException e) {
      return false;
    }
  }

  /** Refuses a filter that has no exact curve under this loss, or on these columns. */
  void requireCurve() {
    if (!isSquared(setting.loss())) {
      throw InvalidInputException.of(
          "A filter has an exact curve only for the squared loss, not for '%s'.%s",
          setting.loss().spec(), SIMULATE);
    }
    if (filter instanceof IterativeFilter iterative
        && !iterative.isFixed()
        && !(filter instanceof StochasticFilter stochastic && stochastic.isPlain())) {
      throw InvalidInputException.of(
          "'%s' %s, so it has no fixed filter and no exact curve.%s",
          filter.spec(), FilterValues.whyNotFixed(iterative), SIMULATE);
    }
    CorrelatedCurve.of(setting, alpha.values().get(0))
        .ifPresent(curve -> curve.requireExact(filter));
  }

  Map<String, String> fixed() {
    Map<String, String> fixed = new LinkedHashMap<>(Map.of("filter", filter.spec().toString()));
    fixed.putAll(Study.describe(setting));
    fixed
        .keySet()
        .removeAll(isSquared(setting.loss()) ? List.of("loss", "penalty") : List.of("penalty"));
    if (best) {
      fixed.put("iterations", "best");
    }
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
    requireCurve();
    Optional<CorrelatedCurve> correlated = CorrelatedCurve.of(setting, ratio);
    if (correlated.isPresent()) {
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
      } else if (isSquared(setting.loss())
          && (iterative.isFixed() || filter instanceof StochasticFilter)) {
        double lambda =
            iterative.lambda((int) stage) / FilterCurve.stepPerPass(iterative, theory.step());
        row.number("lambda", lambda)
            .number("effectiveDimension", theory.effectiveDimension().applyAsDouble(lambda));
      }
      rows.add(row);
    }
    return rows;
  }
}
