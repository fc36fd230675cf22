package org.onsager.app.model;

import java.nio.file.Files;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.onsager.algorithms.evaluation.Measures;
import org.onsager.algorithms.evaluation.RunningMean;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.inference.Wald;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Options;
import org.onsager.app.result.Comparison;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;

/** Sets two models against each other, row by row. */
public final class Comparisons {
  private Comparisons() {}

  /**
   * On the rows of a file that both predict. Without a metric it takes one that means the same for
   * both.
   */
  public static Comparison of(
      Predictions first,
      Predictions second,
      DataFile file,
      ScoredRows.Weighing weighing,
      Optional<Metric> asked,
      Function<List<Message>, List<String>> wording) {
    requireSameTarget(first.fitted(), second.fitted());
    if (Files.exists(file.path())
        && !Files.isRegularFile(file.path())
        && !Files.isDirectory(file.path())) {
      throw InvalidInputException.of(
          "%s is read once for each model, which a pipe does not allow. Save it as a file.", file);
    }
    Metric metric = metric(first.fitted(), second.fitted(), asked);
    Set<Message> notices = new LinkedHashSet<>();
    ScoredBatches.Held one =
        ScoredRows.scan(file, first, weighing, false, List.of(), notices::add).held();
    ScoredBatches.Held other =
        ScoredRows.scan(file, second, weighing, false, List.of(), notices::add).held();
    int[] common = within(one, other);
    if (common.length < 2) {
      throw InvalidInputException.of("%s has fewer than two rows that both models predict.", file);
    }
    Samples rows = one.rows().selectRows(common);
    double[] own = terms(first.fitted(), metric, one, common);
    double[] theirs = terms(second.fitted(), metric, other, within(other, one));
    RunningMean gap = new RunningMean();
    gap.addAll(Vectors.plus(own, -1, theirs), rows, Vectors.select(one.groups(), common));
    if (!Double.isFinite(gap.mean() + gap.standardError())) {
      throw Scoring.overflow();
    }
    return new Comparison(
        metric,
        Math.round(Vectors.sum(rows.counts())),
        List.of(
            ConstantModel.mean(own, rows.weights()), ConstantModel.mean(theirs, rows.weights())),
        gap.mean(),
        gap.standardError(),
        new Wald(gap.mean(), gap.standardError(), gap.freedom()).p(),
        wording.apply(List.copyOf(notices)));
  }

  private static void requireSameTarget(FittedModel first, FittedModel second) {
    String one = target(first);
    String other = target(second);
    if (!one.equalsIgnoreCase(other)) {
      throw new InvalidInputException(
          Message.format("The first model predicts %s, and the second %s.", one, other)
              .mend("Only models of the same target can be compared."));
    }
  }

  /** All that must agree, in words. */
  private static String target(FittedModel model) {
    List<String> classes = model.classLabels().stream().sorted().toList();
    return "'"
        + model.schema().target()
        + "'"
        + (classes.isEmpty() ? "" : " as the classes " + String.join(", ", classes))
        + model
            .baseline()
            .map(
                baseline ->
                    " as the time until '"
                        + baseline.event()
                        + "' is "
                        + model.schema().events().get(0)
                        + baseline.start().map(start -> ", from '" + start + "'").orElse("")
                        + baseline
                            .strata()
                            .map(strata -> ", within '" + strata.name() + "'")
                            .orElse(""))
            .orElse("");
  }

  private static Metric metric(FittedModel first, FittedModel second, Optional<Metric> asked) {
    boolean sameLoss = first.criterion().spec().equals(second.criterion().spec());
    // Every deviance of classes is that of their probabilities.
    List<Metric> shared =
        suited(first).stream()
            .filter(suited(second)::contains)
            .filter(
                metric ->
                    sameLoss
                        || (metric != Metric.LOSS
                            && (metric != Metric.DEVIANCE || first.hasProbabilities())))
            .toList();
    Metric metric =
        asked.orElse(
            shared.contains(first.criterion().metric())
                ? first.criterion().metric()
                : shared.get(0));
    if (!shared.contains(metric)) {
      throw InvalidInputException.of(
          "The metric '%s' does not mean the same for the losses '%s' and '%s', or does not suit"
              + " them. For %s, these do: %s.",
          metric,
          first.criterion().spec(),
          second.criterion().spec(),
          Options.METRIC,
          Names.list(shared.stream().map(Metric::toString).toList()));
    }
    return metric;
  }

  private static List<Metric> suited(FittedModel model) {
    return Measures.suited(model.criterion(), StoredModels.of(model));
  }

  /** The places of one model's rows that the other has too. */
  private static int[] within(ScoredBatches.Held own, ScoredBatches.Held other) {
    return Vectors.where(
        own.numbers().length, i -> Arrays.binarySearch(other.numbers(), own.numbers()[i]) >= 0);
  }

  private static double[] terms(
      FittedModel model, Metric metric, ScoredBatches.Held held, int[] kept) {
    double[][] links = Vectors.selectEach(held.links(), kept);
    Scoring.requireFinite(links);
    return new Measures(model.criterion(), StoredModels.of(model), held.rows().selectRows(kept))
        .terms(metric, links);
  }
}
