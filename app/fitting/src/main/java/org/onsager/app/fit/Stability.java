package org.onsager.app.fit;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.inference.Dependence;
import org.onsager.algorithms.inference.HalfSamples;
import org.onsager.algorithms.inference.StabilitySelection;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/** The share of so many half-samples whose refit selects each column. */
record Stability(Significance fit, int count) {
  /** A tuned λ stands above the noise in the gradient, which half of the rows have √2 times of. */
  private static final double TUNED_FACTOR = Math.sqrt(2);

  void check() {
    if (count < 2) {
      throw InvalidInputException.of(
          "%s needs 2 or more half-samples, not %s. Try 100.", Options.STABILITY, count);
    }
    Optional<Regularizer> dense =
        fit.penalties().stream()
            .filter(penalty -> penalty.kinkAtZero(1) == 0 && penalty.kinkAtZero(-1) == 0)
            .findFirst();
    if (dense.isPresent() || Vectors.largest(fit.factors()) == 0) {
      throw new InvalidInputException(
          Message.format(
                  "%s counts how often a column is selected, and %s keeps them all.",
                  Options.STABILITY,
                  dense
                      .map(penalty -> "the penalty '" + penalty.spec() + "'")
                      .orElse("a fit with no penalty"))
              .mend(
                  "Use %s with a lambda above 0, or ask for %s.",
                  Options.spec(Options.PENALTY, "lasso"), Options.INTERVALS));
    }
    if (!halves().canHalve()) {
      throw new InvalidInputException(
          Message.of(
                  Options.STABILITY,
                  fit.dependence().isPresent()
                      ? " keeps each group or stretch of time whole, so it needs two, and each"
                          + " class in two of them."
                      : " halves the rows, so it needs two of them, and two of each class.")
              .mend("Merge the rare ones, or leave it out."));
    }
  }

  private HalfSamples halves() {

    return new HalfSamples(
        fit.loss(), fit.data().samples(), fit.dependence().map(Dependence::clusters));
  }

  Map<String, Double> of(Regularizer penalty, Choice.Penalized choice, Consumer<Message> notices) {
    double lambda = choice.fit().lambda() * (choice.searched() ? TUNED_FACTOR : 1);
    // Relaxing a fit does not change what it selects.
    Estimator estimator = fit.estimator().withRelaxation();
    List<String> names = fit.layout().names();
    int[] twins = twins(names);
    StabilitySelection selection =
        StabilitySelection.of(
            halves(),
            count,
            fit.request().control().seed(),
            half -> {
              try {
                return Optional.of(
                    selected(estimator.design(half).fit(penalty, lambda).models(), twins));
              } catch (NoAnswerException | InvalidInputException e) {
                return Optional.empty();
              }
            },
            fit.algebra());
    if (selection.answered() < count) {
      Message failed =
          Message.format(
                  "%s of the %s half-samples of %s could not be fitted%s",
                  count - selection.answered(),
                  count,
                  Options.STABILITY,
                  selection.answered() > 0 ? ", and the shares are of the others." : ".")
              .mend("A larger %s or fewer unpenalised columns may help.", Options.LAMBDA);
      if (selection.answered() == 0) {
        throw new InvalidInputException(failed);
      }
      notices.accept(failed);
    }
    Map<String, Double> shares = new LinkedHashMap<>();
    names.forEach(name -> shares.put(name, selection.shares()[shares.size()]));
    return shares;
  }

  /** Each column, or the other level if it is one of two: a penalty cannot tell those apart. */
  private int[] twins(List<String> names) {
    int[] twins = IntStream.range(0, names.size()).toArray();
    int first = 0;
    for (Feature feature :
        fit.layout() instanceof Layout.Named named ? named.features() : List.<Feature>of()) {
      int width = feature.names().size();
      if (width == 2
          && feature instanceof Feature.Category category
          && category.levels().size() == 2) {
        twins[first] = first + 1;
        twins[first + 1] = first;
      }
      first += width;
    }
    return twins;
  }

  private static int[] selected(List<LinearModel> models, int[] twins) {
    return models.stream()
        .flatMapToInt(model -> Arrays.stream(Vectors.support(model.coefficients())))
        .flatMap(j -> IntStream.of(j, twins[j]))
        .distinct()
        .toArray();
  }
}
