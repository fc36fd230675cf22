package org.onsager.app.fit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import org.onsager.algorithms.additive.AdditiveSolution;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.fit.Fit;
import org.onsager.app.result.Inference;
import org.onsager.app.result.PenaltyPath;
import org.onsager.app.result.Select;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Risk;

/** The fit that a method settled on, and what it learned on the way. */
public sealed interface Choice {
  /** Whether the strength of regularisation was chosen from the data. */
  default boolean searched() {
    return this instanceof Penalized penalized
        ? penalized.path().points().size() > 1
        : this instanceof Filtered filtered && filtered.stop().isPresent();
  }

  /** Makes something of the risk that was estimated, if any, and the name of its method. */
  default <T> Optional<T> estimate(BiFunction<String, Risk, T> result) {
    if (this instanceof Filtered own) {
      return own.risk().map(risk -> result.apply(own.stop().orElseThrow().name(), risk));
    }
    return this instanceof Penalized own
        ? own.tuning().map(tuning -> result.apply(tuning.method().name(), tuning.risk()))
        : Optional.empty();
  }

  /**
   * The optimum at one λ of a path.
   *
   * @param solver the one that was asked for
   * @param paths one for each output, which differ in their coefficients alone
   * @param tuning empty if λ was given and no risk was estimated
   * @param inferences one for each output, or none
   */
  record Penalized(
      Spec penalty,
      Spec solver,
      List<String> unpenalized,
      Fit fit,
      List<PenaltyPath> paths,
      Optional<Tuning> tuning,
      List<Inference> inferences)
      implements Choice {
    /** That of the first output. */
    public PenaltyPath path() {
      return paths.get(0);
    }

    /** That of the first output. */
    public Optional<Inference> inference() {
      return inferences.stream().findFirst();
    }
  }

  /**
   * How the risk along a path was estimated.
   *
   * @param tuner the one that was asked for
   * @param method the one that made the estimates
   * @param reason why that was used, or how far to trust it; may be empty
   * @param risk of the chosen fit
   */
  record Tuning(
      Spec tuner,
      Spec method,
      String reason,
      Risk risk,
      Select select,
      List<Spec> penalties,
      OptionalInt folds) {}

  /**
   * A filter's stage.
   *
   * @param stop empty if the iterations or λ were given
   * @param tested whether the fit watched test rows
   * @param hasTruth whether it watched noiseless responses
   */
  record Filtered(
      SpectralFilter filter, Optional<Spec> stop, FilterFit fit, boolean tested, boolean hasTruth)
      implements Choice {
    public boolean iterates() {
      return filter instanceof IterativeFilter;
    }

    /** The stopping rule's estimate, if it made one. */
    public Optional<Risk> risk() {
      return stop.flatMap(rule -> fit.stop().risk());
    }

    public Optional<Risk> test(FilterFit.Stage stage) {
      return tested ? Optional.of(stage.watched().get(0)) : Optional.empty();
    }

    public Optional<Risk> excess(FilterFit.Stage stage) {
      return hasTruth ? Optional.of(stage.watched().get(tested ? 1 : 0)) : Optional.empty();
    }
  }

  /**
   * Curves, levels and pairs.
   *
   * @param folds how many the whole fit was repeated without
   */
  record Additive(AdditiveSolution solution, Risk risk, int folds) implements Choice {
    /** What estimates the risk. */
    public static final Spec METHOD = Spec.of("cv");

    /** What finds the optimum. */
    public static final Spec SOLVER = Spec.of("lbfgs");

    @Override
    public boolean searched() {
      return true;
    }

    @Override
    public <T> Optional<T> estimate(BiFunction<String, Risk, T> result) {
      return Optional.of(result.apply(METHOD.name(), risk));
    }
  }

  /** Each label's fit against the rest, in order. */
  record PerClass(Map<String, FitOutcome> parts) implements Choice {}
}
