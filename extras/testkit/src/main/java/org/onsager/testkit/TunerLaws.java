package org.onsager.testkit;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Context;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

/** The laws of a tuner, on a path whose leave-one-out error is known exactly. */
record TunerLaws(Tuner tuner, Context context) {
  /** Room for a single split or two folds; the training error is 44% too low. */
  private static final double LEEWAY = 0.25;

  List<Law> all() {
    return List.of(
        law("one risk for each lambda", this::followsTheGrid),
        law("estimates the test error", this::estimatesTestError),
        law(
            "no risk without a fit",
            path ->
                Expect.that(
                    risks(tuner, path).get(GroupMeans.FAILED).isEmpty(),
                    "it gives a risk for a fit that did not converge")),
        law("repeatable", path -> expectSame(tuner, path)),
        law("specification", path -> expectSame(Expect.rebuilt(Tuner.KIND, tuner, context), path)));
  }

  private Law law(String name, Consumer<GroupMeans> property) {
    return Law.forEach(
        name,
        random -> List.of(GroupMeans.draw(random, true), GroupMeans.draw(random, false)),
        path -> {
          if (path.curved() || !refuses(path)) {
            property.accept(path);
          }
        });
  }

  private boolean refuses(GroupMeans path) {
    try {
      risks(tuner, path);
      return false;
    } catch (InvalidInputException e) {
      return true;
    }
  }

  private static List<Optional<Risk>> risks(Tuner tuner, GroupMeans path) {
    return tuner.open(path).get().risks();
  }

  private void followsTheGrid(GroupMeans path) {
    path.grown()[0] = GroupMeans.MOST / 2;
    Supplier<Tuner.Assessment> assessments = tuner.open(path);
    for (int size : new int[] {GroupMeans.MOST / 2, GroupMeans.MOST}) {
      path.grown()[0] = size;
      int given = assessments.get().risks().size();
      Expect.that(given == size, "it gives {} risks when the grid has grown to {}", given, size);
    }
  }

  private void estimatesTestError(GroupMeans path) {
    List<Optional<Risk>> risks = risks(tuner, path);
    Expect.that(risks.stream().anyMatch(Optional::isPresent), "it gives no risk at all");
    for (int k = 0; k < risks.size(); k++) {
      double exact = path.leaveOneOut(k);
      double estimate = risks.get(k).map(Risk::value).orElse(exact);
      Expect.that(
          Math.abs(estimate - exact) <= LEEWAY * exact,
          "it estimates {} at lambda {}, where leave-one-out refits give {}",
          estimate,
          path.lambda(k),
          exact);
    }
  }

  private void expectSame(Tuner other, GroupMeans path) {
    Expect.that(
        risks(other, path).equals(risks(tuner, path)), "a second assessment gives other risks");
  }
}
