package org.onsager.app.fit;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.FitKind;
import org.onsager.app.io.Option;
import org.onsager.app.io.OptionMap;
import org.onsager.app.io.Options;
import org.onsager.app.read.Formula;
import org.onsager.app.read.Roles;
import org.onsager.app.result.Select;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.validation.Resampling;

/**
 * All that was asked of a fit, once every setting is known to be taken. A stage reads a setting
 * with {@link #get} or {@link #find}; the other methods combine several. Immutable.
 */
public final class FitRequest {
  private static final String FOLDS = "folds";

  private final Source source;
  private final OptionMap options;
  private final Roles roles;
  private final Optional<Criterion> criterion;
  private final Optional<DataFile> test;

  /** Refuses, by name, each setting that this kind of fit does not take. */
  public FitRequest(Source rows, OptionMap given, Wiring wiring) {
    Context context = wiring.context();
    this.criterion = FitKinds.check(rows, given, context);
    this.source =
        rows instanceof Source.File file ? new Source.File(given.applyTo(file.file())) : rows;
    this.options = given.has(Options.FILTER) ? withFoldsInRule(given, context) : given;
    this.roles = new Roles(given, Formula.parse(given.get(Options.EXPAND), context));
    this.test = given.find(Options.TEST).map(given::applyToTest).map(wiring::resolve);
  }

  /** A filter's folds are those of its stopping rule. */
  private static OptionMap withFoldsInRule(OptionMap options, Context context) {
    if (!options.has(Options.FOLDS)) {
      return options;
    }
    Spec rule =
        options
            .find(Options.STOP)
            .map(Options.Stop::given)
            .filter(
                given ->
                    context
                        .catalogue()
                        .provider(StoppingRule.KIND, given.name())
                        .parameters()
                        .stream()
                        .anyMatch(parameter -> parameter.name().equals(FOLDS)))
            .orElseThrow(
                () ->
                    InvalidInputException.of(
                        "%s needs a stopping rule that has folds: %s.",
                        Options.FOLDS, Options.spec(Options.STOP, "cv")));
    if (rule.arguments().containsKey(FOLDS)) {
      throw InvalidInputException.of(
          "Both %s and %s give the folds. Give them once.",
          Options.FOLDS, Options.spec(Options.STOP, rule.toString()));
    }
    Spec whole = rule.with(FOLDS, options.get(Options.FOLDS).toString());
    return options.with(
        Options.STOP, new Options.Stop(context.create(StoppingRule.KIND, whole), whole));
  }

  /** A setting's value or its default, which it must have, as every switch and list does. */
  public <T> T get(Option<T> option) {
    return options.get(option);
  }

  /** A setting's value, if it was given. */
  public <T> Optional<T> find(Option<T> option) {
    return options.find(option);
  }

  public boolean has(Option<?> option) {
    return options.has(option);
  }

  /** Refuses the settings that a further kind, which only a stage can tell, does not take. */
  void requireTakenBy(FitKind kind, Object... cause) {
    options.requireTakenBy(kind, cause);
  }

  /** The text of each setting that the model keeps. */
  Map<Message.Setting, String> recorded() {
    return options.with(Options.RELAX, gammas()).recorded();
  }

  public Source source() {
    return source;
  }

  public Roles roles() {
    return roles;
  }

  /** A joint one if anything asks for that, or else that of any loss that was given. */
  Optional<Criterion> criterion() {
    return criterion;
  }

  public Optional<DataFile> test() {
    return test;
  }

  public boolean standardize() {
    return !has(Options.NO_STANDARDIZE);
  }

  public boolean intercept() {
    return !has(Options.NO_INTERCEPT);
  }

  public ClassWeights classWeights() {
    return get(Options.CLASS_WEIGHTS);
  }

  public Control control() {
    return new Control(
        get(Options.TOLERANCE),
        find(Options.MAX_ITERATIONS).map(OptionalInt::of).orElse(OptionalInt.empty()),
        get(Options.SEED),
        get(Options.LISTENER));
  }

  /** One to solve for, several to choose among, or none for the default path. */
  List<Double> lambdas() {
    return get(Options.LAMBDA).stream().distinct().toList();
  }

  /** Those of a relaxed fit to choose among; none for any other. */
  List<Double> gammas() {
    return find(Options.GAMMA).orElse(get(Options.RELAX)).stream().distinct().toList();
  }

  Optional<Resampling.Folds> folds() {
    return find(Options.FOLDS).map(Resampling.Folds::new);
  }

  Select select() {
    return find(Options.SELECT)
        .map(word -> Names.choice("choice", word, Select.values()))
        .orElse(Select.MINIMUM);
  }

  ColumnSettings columns() {
    return new ColumnSettings(
        get(Options.UNPENALIZED),
        get(Options.PENALTY_FACTOR),
        get(Options.LOWER),
        get(Options.UPPER),
        get(Options.GROUP));
  }

  void requireClassesForPositive(Loss chosen, boolean classifies) {
    if (has(Options.POSITIVE) && !classifies) {
      throw new InvalidInputException(
          Message.format(
                  "%s needs a target of two classes and a loss for them, and the loss is '%s'.",
                  Options.POSITIVE, chosen.spec())
              .mend("Leave it out, or change %s.", Options.LOSS));
    }
  }

  /** The files that no output may replace. */
  public List<Path> inputFiles() {
    return Stream.concat(source.path().stream(), test.map(DataFile::path).stream()).toList();
  }
}
