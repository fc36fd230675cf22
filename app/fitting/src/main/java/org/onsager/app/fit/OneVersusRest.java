package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.Scoring;
import org.onsager.app.read.Table;
import org.onsager.app.read.TestData;
import org.onsager.app.read.TrainingData;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Schema;

/** Fits a model for each class against all the others, on one shared matrix. */
final class OneVersusRest {
  private final FitRequest request;
  private final FitMethod method;
  private final Table table;
  private final LinearAlgebra algebra;
  private final List<String> labels;
  private final Loss loss;

  OneVersusRest(FitRequest request, FitMethod method, Table table, LinearAlgebra algebra) {
    this.request = request;
    this.method = method;
    this.table = table;
    this.algebra = algebra;
    this.labels = table.target().classLabels(Options.MULTICLASS);
    this.loss =
        request
            .scalarLoss()
            .orElseGet(() -> method.defaultLoss(table.target().against(0), notice -> {}));

    if (!method.classifies(loss)) {
      throw new InvalidInputException(
          Message.of(
              Options.MULTICLASS,
              " needs a loss for two classes, such as logistic or hinge, and '",
              loss.spec(),
              "' is not one. Change ",
              Options.LOSS,
              ", or leave ",
              Options.MULTICLASS,
              " out."));
    }
  }

  FitOutcome run(Function<FitMethod.Task, FitOutcome> fitOne, List<Message> notices) {
    TrainingData encoded = method.encode(table.withTarget(table.target().against(0)), loss);
    Optional<Samples> test =
        method
            .test(request)
            .map(
                file ->
                    TestData.readClasses(
                        file, encoded, table.target(), request.roles(), notices::add));
    Map<String, FitOutcome> classes = new LinkedHashMap<>();
    for (int k = 0; k < labels.size(); k++) {
      int index = k;
      FitMethod.Task task =
          new FitMethod.Task(
              encoded.withClasses(table.target().against(k)),
              test.map(rows -> new TestData(againstTheRest(rows, index), Optional.empty())),
              loss,
              request.metric().orElse(loss.metric()),
              Optional.empty());
      String place = "For the class '" + labels.get(k) + "' against the rest: ";
      try {
        classes.put(labels.get(k), fitOne.apply(task));
      } catch (InvalidInputException e) {
        throw e.within(place);
      } catch (NoAnswerException e) {
        throw new NoAnswerException(place + e.getMessage());
      }
    }
    FittedModel model =
        new FittedModel(
            new Schema(encoded.schema().layout(), encoded.schema().target(), Optional.empty()),
            Criterion.of(loss),
            classes.values().stream().map(part -> part.model().predictor()).toList(),
            labels,
            Optional.empty());
    notices.addAll(merged(classes));
    return new FitOutcome(
        request,
        classes.values().iterator().next().data(),
        new Choice.PerClass(Collections.unmodifiableMap(classes)),
        model,
        List.of(),
        test.map(
            rows ->
                new Scoring(loss, loss.metric(), algebra)
                    .misclassification(model.predictors(), rows)),
        Findings.NONE,
        List.copyOf(notices));
  }

  private static Samples againstTheRest(Samples rows, int label) {
    return new Samples(
        rows.features(),
        Vectors.of(rows.rows(), i -> rows.labels()[i] == label ? 1 : -1),
        rows.weights(),
        rows.offsets(),
        rows.counts());
  }

  /** Each notice once, with the classes it is about unless that is all of them. */
  private static List<Message> merged(Map<String, FitOutcome> classes) {
    Map<Message, List<String>> about = new LinkedHashMap<>();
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
                    : entry
                        .getKey()
                        .within(
                            entry.getValue().size() == 1 ? "Class " : "Classes ",
                            Names.list(entry.getValue()),
                            ": "))
        .toList();
  }
}
