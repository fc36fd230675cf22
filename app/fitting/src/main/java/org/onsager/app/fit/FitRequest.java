package org.onsager.app.fit;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.algorithms.filtered.FilterOptions;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Options;
import org.onsager.app.read.Roles;
import org.onsager.app.result.Select;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Tuner;

/**
 * All that was asked of a fit. What is empty is left to its default.
 *
 * @param positive the label of the positive class
 * @param loss a {@link Loss} or a {@link JointLoss}
 * @param method how the fit is regularised
 */
public record FitRequest(
    Source source,
    Roles roles,
    Optional<String> positive,
    Optional<Plugin> loss,
    Optional<Metric> metric,
    Optional<DataFile> test,
    boolean standardize,
    boolean intercept,
    boolean multiclass,
    ClassWeights classWeights,
    Control control,
    Questions questions,
    Method method) {
  /** The same request under another way of regularising. */
  public FitRequest with(Roles otherRoles, Method otherMethod) {
    return new FitRequest(
        source,
        otherRoles,
        positive,
        loss,
        metric,
        test,
        standardize,
        intercept,
        multiclass,
        classWeights,
        control,
        questions,
        otherMethod);
  }

  /** The loss that was given, unless it is a joint one. */
  Optional<Loss> scalarLoss() {
    return loss.filter(Loss.class::isInstance).map(Loss.class::cast);
  }

  /** The setting that asks for a joint loss, if any does. */
  Optional<Message> jointSetting() {
    return loss.filter(given -> !(given instanceof Loss))
        .map(given -> Message.of(Options.spec(Options.LOSS, given.spec().toString())))
        .or(
            () ->
                roles.joint().parts().stream()
                    .findFirst()
                    .map(
                        part ->
                            part.setting().equals(Options.TARGET)
                                ? Message.of("a second ", Options.TARGET)
                                : Message.of(part.setting())));
  }

  void requireClassesForPositive(Plugin chosen, boolean classifies) {
    if (positive.isPresent() && !classifies) {
      throw new InvalidInputException(
          Message.of(
                  Options.POSITIVE,
                  " needs a target of two classes and a loss for them, and the loss is '",
                  chosen.spec(),
                  "'.")
              .mend("Leave it out, or change ", Options.LOSS, "."));
    }
  }

  /** The files that no output may replace. */
  public List<Path> inputFiles() {
    return Stream.concat(source.path().stream(), test.map(DataFile::path).stream()).toList();
  }

  /** By a penalty or by a spectral filter. */
  public sealed interface Method {}

  /**
   * By a penalty.
   *
   * @param penalties those to choose among
   * @param lambdas one to solve for, several to choose among, or none for the default path
   * @param gammas those of a relaxed fit to choose among; none for any other
   * @param errors the kind of standard error, if one was asked for
   * @param progress hears how many fits a tuning has finished
   * @param share hears what share of a path is done
   */
  public record Penalized(
      List<Regularizer> penalties,
      Optional<Solver> solver,
      ColumnSettings columns,
      List<Double> gammas,
      boolean adaptive,
      List<Double> lambdas,
      Optional<Tuner> tuner,
      Optional<Resampling.Folds> folds,
      Optional<Select> select,
      Optional<Errors> errors,
      IntConsumer progress,
      DoubleConsumer share,
      boolean wholePath)
      implements Method {
    /** What was asked beyond a plain penalty, each setting with its text. */
    public Map<Message.Setting, String> extras() {
      Map<Message.Setting, String> extras = columns.given();
      if (!gammas.isEmpty()) {
        extras.put(
            Options.RELAX, gammas.stream().map(Numbers::exact).collect(Collectors.joining(",")));
      }
      if (adaptive) {
        extras.put(Options.ADAPTIVE, "true");
      }
      return extras;
    }

    /** Whether anything was said of how the risk is estimated and λ chosen. */
    public boolean asksForTuning() {
      return tuner.isPresent() || folds.isPresent() || select.isPresent();
    }
  }

  /**
   * By a spectral filter.
   *
   * @param options the centres, the step and the progress
   * @param kernels those to choose among; none for a linear model
   * @param approximate whether the options have centres
   */
  public record Filtered(
      SpectralFilter filter,
      FilterOptions options,
      List<Kernel> kernels,
      boolean approximate,
      Optional<StoppingRule> stop,
      OptionalInt iterations,
      OptionalDouble lambda)
      implements Method {}
}
