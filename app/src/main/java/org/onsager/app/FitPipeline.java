package org.onsager.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.app.data.DataFile;
import org.onsager.app.model.Scoring;
import org.onsager.app.read.Roles;
import org.onsager.app.read.Table;
import org.onsager.app.read.TestData;
import org.onsager.app.read.TrainingData;
import org.onsager.app.tuning.Sizes;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;

/**
 * The settings and steps that every fit shares: read, encode, hand over to a method, test, and wrap
 * up as a model.
 */
final class FitPipeline {
  static final Spec REGRESSION_LOSS = Spec.of("squared");

  final Wiring wiring;
  final Context context;
  private final Source source;
  Optional<String> target = Optional.empty();
  Optional<String> weights = Optional.empty();
  Optional<String> offset = Optional.empty();
  Optional<String> truth = Optional.empty();
  Optional<String> foldColumn = Optional.empty();
  List<String> ignored = List.of();
  List<String> categorical = List.of();
  Optional<Loss> loss = Optional.empty();
  Optional<Metric> metric = Optional.empty();
  Optional<DataFile> test = Optional.empty();
  OptionalDouble lambda = OptionalDouble.empty();
  boolean standardize = true;
  boolean intercept = true;
  boolean multiclass;
  Control control = Control.DEFAULT;
  IntConsumer progress = fits -> {};
  IntConsumer rowCheck = rows -> {};
  private int fits;

  FitPipeline(Wiring wiring, Source source) {
    this.wiring = wiring;
    this.context = wiring.context();
    this.source = source;
  }

  /** Folds finish on several threads, and the listener hears them one at a time. */
  synchronized void countFit() {
    progress.accept(++fits);
  }

  FitResult run(FitMethod method) {
    if (multiclass && offset.isPresent()) {
      throw new InvalidInputException(
          "One --offset cannot serve every class of --multiclass. Leave one of them out.");
    }
    fits = 0;
    List<String> notices = new ArrayList<>();
    Roles roles = new Roles(target, weights, offset, ignored, categorical, truth, foldColumn);
    Table table =
        source.read(
            roles,
            rowCheck,
            context.algebra(),
            notice -> notices.add(notice.text(Message.Style.FLAGS)));
    if (multiclass) {
      return new OneVersusRest(this, method, table).run(roles, notices);
    }
    Loss chosen = loss.orElseGet(() -> method.defaultLoss(table.target(), notices::add));
    TrainingData data = method.encode(table, chosen);
    Optional<TestData> rows =
        test.map(
            file ->
                TestData.read(
                    file,
                    data,
                    roles,
                    chosen,
                    notice -> notices.add(notice.text(Message.Style.FLAGS))));
    return fit(
        method,
        task(data, rows, chosen, table.groups(), Sizes.deviations(data.samples())),
        notices);
  }

  FitMethod.Task task(
      TrainingData data,
      Optional<TestData> rows,
      Loss chosen,
      Optional<int[]> groups,
      double[] deviations) {
    return new FitMethod.Task(
        data, rows, chosen, metric.orElse(chosen.metric()), groups, deviations);
  }

  /** Fits one model, and adds to the notices. */
  FitResult fit(FitMethod method, FitMethod.Task task, List<String> notices) {
    TrainingData data = task.data();
    // Made first, since it refuses a metric that does not suit the loss.
    Scoring scoring = new Scoring(task.loss(), task.metric(), context.algebra());
    FitMethod.Outcome outcome;
    try {
      outcome = method.fit(task, notices::add);
    } catch (InvalidColumnException e) {
      throw e.named(data.schema().layout().names());
    }
    if (!outcome.constantColumns().isEmpty()) {
      List<String> names = data.schema().layout().names();
      notices.add(
          (outcome.predictor() instanceof LinearModel
                  ? "Constant columns get the coefficient 0: "
                  : "Constant columns are left out: ")
              + Names.list(outcome.constantColumns().stream().map(names::get).toList())
              + ".");
    }
    return new FitResult(
        model(task, outcome),
        outcome.objective(),
        outcome.convergence(),
        outcome.risk(),
        task.test()
            .map(
                rows ->
                    method
                        .classThreshold(task, rows.samples())
                        .map(
                            threshold ->
                                scoring.misclassification(
                                    outcome.predictor(), rows.samples(), threshold))
                        .orElseGet(() -> scoring.error(outcome.predictor(), rows.samples()))),
        outcome.curve(),
        outcome.path(),
        outcome.predictor() instanceof LinearModel linear
            ? Sizes.ranked(linear, data.schema().layout().names(), task.deviations())
            : List.of(),
        outcome.inference(),
        Map.of(),
        notices,
        new FitRows(task));
  }

  private Model model(FitMethod.Task task, FitMethod.Outcome outcome) {
    Provenance provenance =
        new Provenance(
            Onsager.version(),
            new Provenance.Data(
                source.path().map(path -> String.valueOf(path.getFileName())),
                task.data().sha256(),
                task.data().samples().rows(),
                weights),
            outcome.settings());
    List<Path> inputs =
        Stream.concat(source.path().stream(), test.map(DataFile::path).stream()).toList();
    return new Model(
        task.data().schema(), task.loss(), outcome.predictor(), provenance, inputs, wiring);
  }
}
