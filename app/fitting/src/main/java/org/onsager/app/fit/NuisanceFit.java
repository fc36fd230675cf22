package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Nuisance;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Range;

/**
 * A fit, and its loss with any {@link Nuisance} solved for: the value is the one that the fit's own
 * predictions give back.
 *
 * @param notices those of this fit, and not of the ones that led to it
 */
record NuisanceFit(Criterion criterion, FitMethod.Fitted fitted, List<Message> notices) {
  private static final double TOLERANCE = 1e-7;

  /** A tuned fit jumps from one λ to the next, and each costs a path. */
  private static final double TUNED_TOLERANCE = 0.02;

  private static final int MAX_FITS = 100;

  /** Most rows are fitted exactly once the value has fallen to this share of its first. */
  private static final double MIN_SHARE = 1e-9;

  /**
   * Where +∞ proves too large, the bracket ends at this multiple of the value that it gave back.
   */
  private static final double MAX_RATIO = 1e4;

  /** From so many terms per row, the residuals understate the noise. */
  private static final double FLEXIBLE = 0.1;

  /** Iterates on the logarithm of the value, and bisects where a step would leave the bracket. */
  static NuisanceFit of(FitMethod method, FitMethod.Task task, LinearAlgebra algebra) {
    Optional<Nuisance> free = task.criterion().scalar().flatMap(Loss::nuisance);
    if (free.isEmpty()) {
      return at(method, task);
    }
    if (task.rows().inMemory().isEmpty()) {
      throw new InvalidInputException(
          Message.format(
                  "A distributed fit cannot estimate the parameter of the loss '%s'.",
                  task.criterion().spec())
              .mend("Give it a number, or fit on one machine."));
    }
    Nuisance nuisance = free.get();
    Samples rows = task.data().samples();
    double first = nuisance.estimate(rows.offsets(), rows.labels(), rows.weights());
    double value = Math.log(Range.POSITIVE.contains(first) ? first : 1);
    double least = value + Math.log(MIN_SHARE);
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    for (int fits = 0; fits < MAX_FITS; fits++) {
      NuisanceFit tried = at(method, task.with(new Criterion.Scalar(nuisance.at(Math.exp(value)))));
      double[] links = tried.fitted().links(rows, algebra)[0];
      double next =
          Math.max(least, Math.log(nuisance.estimate(links, rows.labels(), rows.weights())));
      if (next == Double.POSITIVE_INFINITY && value == next) {
        return tried.asLimitOf(task.criterion(), rows);
      }
      low = next > value ? value : low;
      high =
          next > value
              ? high
              : Double.isFinite(value) ? value : Math.max(low, next) + Math.log(MAX_RATIO);
      double tolerance = tried.fitted().choice().searched() ? TUNED_TOLERANCE : TOLERANCE;
      if (Math.min(Math.abs(next - value), high - low) <= tolerance) {
        return tried;
      }
      value = Math.abs(next - value) > (high - low) / 2 ? (low + high) / 2 : next;
    }
    throw NoAnswerException.of(
        "The parameter of the loss '%s' did not settle in %s fits. Give it a number.",
        task.criterion().spec(), MAX_FITS);
  }

  private NuisanceFit asLimitOf(Criterion asked, Samples rows) {
    boolean flexible =
        !(fitted.predictors().get(0) instanceof LinearModel linear)
            || linear.nonzeros() > FLEXIBLE * Vectors.sum(rows.counts());
    Message notice =
        Message.format(
            "The data are not overdispersed about this fit, so the parameter of '%s' has no finite"
                + " estimate. The fit is its limit, under the loss '%s'.%s",
            asked.spec(),
            criterion.spec(),
            flexible
                ? " A fit with so many terms can hide extra variance; if you expect some, give the"
                    + " parameter a number."
                : "");
    return new NuisanceFit(
        criterion, fitted, Stream.concat(notices.stream(), Stream.of(notice)).toList());
  }

  private static NuisanceFit at(FitMethod method, FitMethod.Task task) {
    List<Message> notices = new ArrayList<>();
    return new NuisanceFit(task.criterion(), method.fit(task, notices::add), notices);
  }
}
