package org.onsager.app;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.model.Scoring;
import org.onsager.app.read.Roles;
import org.onsager.app.read.Table;
import org.onsager.app.read.TestData;
import org.onsager.app.read.TrainingData;
import org.onsager.app.tuning.Sizes;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/** Fits a model for each class against all the others, on one shared matrix. */
final class OneVersusRest {
  private final FitPipeline shared;
  private final FitMethod method;
  private final Table table;
  private final List<String> labels;
  private final Loss loss;

  OneVersusRest(FitPipeline shared, FitMethod method, Table table) {
    this.shared = shared;
    this.method = method;
    this.table = table;
    this.labels = table.target().classLabels();
    this.loss =
        shared.loss.orElseGet(() -> method.defaultLoss(table.target().against(0), notice -> {}));
    if (!method.classifies(loss)) {
      throw new InvalidInputException(
          "--multiclass needs a loss for two classes, such as logistic or hinge, and '"
              + loss.spec()
              + "' is not one. Change --loss, or leave --multiclass out.");
    }
  }

  FitResult run(Roles roles, List<String> notices) {
    TrainingData encoded = method.encode(table.withTarget(table.target().against(0)), loss);
    Optional<Samples> test =
        shared.test.map(
            file ->
                TestData.readClasses(
                    file,
                    encoded,
                    table.target(),
                    roles,
                    notice -> notices.add(notice.text(Message.Style.FLAGS))));
    double[] deviations = Sizes.deviations(encoded.samples());
    Map<String, FitResult> classes = new LinkedHashMap<>();
    for (int k = 0; k < labels.size(); k++) {
      int index = k;
      FitMethod.Task task =
          shared.task(
              encoded.withClasses(table.target().against(k)),
              test.map(
                  rows ->
                      new TestData(
                          relabelled(rows, i -> rows.labels()[i] == index ? 1 : -1),
                          Optional.empty())),
              loss,
              table.groups(),
              deviations);
      classes.put(labels.get(k), fit(task, labels.get(k)));
    }
    List<FitResult> parts = List.copyOf(classes.values());
    Model model = Model.oneVersusRest(labels, parts.stream().map(FitResult::model).toList());
    notices.addAll(merged(classes));
    return new FitResult(
        model,
        parts.stream().mapToDouble(FitResult::objective).sum(),
        new FitResult.Convergence(
            parts.get(0).convergence().solver(),
            parts.stream().mapToInt(part -> part.convergence().iterations()).sum(),
            parts.stream().allMatch(part -> part.convergence().converged()),
            parts.stream().flatMapToDouble(part -> part.convergence().optimality().stream()).max()),
        Optional.empty(),
        test.map(rows -> misclassification(model, rows)),
        List.of(),
        Optional.empty(),
        List.of(),
        Optional.empty(),
        classes,
        notices,
        parts.get(0).rows());
  }

  private FitResult fit(FitMethod.Task task, String label) {
    String place = "For the class '" + label + "' against the rest: ";
    try {
      return shared.fit(method, task, new ArrayList<>());
    } catch (InvalidInputException e) {
      throw e.within(place);
    } catch (NoAnswerException e) {
      throw new NoAnswerException(place + e.getMessage());
    }
  }

  private static Samples relabelled(Samples rows, IntToDoubleFunction label) {
    return new Samples(
        rows.features(), Vectors.of(rows.rows(), label), rows.weights(), rows.offsets());
  }

  /** Each notice once, with the classes it is about unless that is all of them. */
  private static List<String> merged(Map<String, FitResult> classes) {
    Map<String, List<String>> about = new LinkedHashMap<>();
    classes.forEach(
        (label, part) ->
            part.notices()
                .forEach(
                    notice -> about.computeIfAbsent(notice, key -> new ArrayList<>()).add(label)));
    return about.entrySet().stream()
        .map(
            entry ->
                entry.getValue().size() == classes.size()
                    ? entry.getKey()
                    : (entry.getValue().size() == 1 ? "Class " : "Classes ")
                        + Names.list(entry.getValue())
                        + ": "
                        + entry.getKey())
        .toList();
  }

  /** The weighted share of wrong labels, with the standard error of a mean over the rows. */
  private Risk misclassification(Model model, Samples rows) {
    List<Prediction> predictions = model.predict(rows.features());
    Samples verdicts =
        relabelled(rows, i -> predictions.get(i).value() == rows.labels()[i] ? 1 : -1);
    // A model that always says "right" errs exactly where the prediction was wrong.
    LinearModel right = new LinearModel(new double[rows.features().columns()], 1);
    return new Scoring(loss, loss.metric(), shared.context.algebra())
        .misclassification(right, verdicts, 0);
  }
}
