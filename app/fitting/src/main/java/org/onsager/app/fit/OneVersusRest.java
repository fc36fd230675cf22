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
import org.onsager.app.model.FittedModel;
import org.onsager.app.read.TestData;
import org.onsager.app.read.TrainingData;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.NoAnswerException;

/** Fits a model for each class against all the others, on one shared matrix. */
final class OneVersusRest {
  private OneVersusRest() {}

  /** The model of the whole has yet to be completed. */
  static FitOutcome fit(
      FitMethod.Task task,
      Criterion.AgainstRest criterion,
      Function<FitMethod.Task, FitOutcome> fitOne,
      List<Message> notices) {
    TrainingData data = task.data();
    List<String> labels = data.outputs().names();
    Optional<Samples> test = task.test().map(TestData::samples);
    FitMethod.Task scalar = task.with(new Criterion.Scalar(criterion.loss()));
    Map<String, FitOutcome> classes = new LinkedHashMap<>();
    for (String label : labels) {
      int index = classes.size();
      String place = "For the class '" + label + "' against the rest: ";
      try {
        Optional<TestData> own =
            test.map(rows -> rows.withLabels(criterion.labels(rows, index)))
                .map(rows -> new TestData(rows, Optional.empty()));
        classes.put(label, fitOne.apply(scalar.on(data.against(index), own)));
      } catch (InvalidInputException e) {
        throw e.within(place);
      } catch (NoAnswerException e) {
        throw new NoAnswerException(place + e.getMessage());
      }
    }
    notices.addAll(merged(classes));
    FitOutcome first = classes.values().iterator().next();
    return new FitOutcome(
        first.request(),
        new FitOutcome.Data(
            first.data().rows(),
            data.sha256(),
            first.data().columns(),
            Optional.of(data.samples()),
            test),
        new Choice.PerClass(Collections.unmodifiableMap(classes)),
        new FittedModel(
            data.schema(),
            criterion,
            classes.values().stream().map(part -> part.model().predictor()).toList(),
            labels,
            Optional.empty()),
        List.of(),
        Optional.empty(),
        Findings.NONE,
        List.copyOf(notices));
  }

  /** Each notice once, with the classes it is about unless that is all of them. */
  private static List<Message> merged(Map<String, FitOutcome> classes) {
    Map<Message, List<String>> about = new LinkedHashMap<>();
    classes.forEach(
        (label, part) ->
            part.notices()
                .forEach(
                    notice -> about.computeIfAbsent(notice, key -> new ArrayList<>()).add(label)));
    List<Message> merged = new ArrayList<>();
    about.forEach(
        (notice, labels) -> {
          String place = (labels.size() == 1 ? "Class " : "Classes ") + Names.list(labels) + ": ";
          merged.add(labels.size() == classes.size() ? notice : notice.within(place));
        });
    return merged;
  }
}
