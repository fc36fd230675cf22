package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.List;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.Message;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Nuisance;
import org.onsager.core.linear.LinearAlgebra;

/**
 * A fit, and its loss with any {@link Nuisance} solved for: the value is the one that the fit's own
 * predictions give back.
 *
 * @param notices those of this fit, and not of the ones that led to it
 */
record JointEstimate(Loss loss, FitMethod.Fitted fitted, List<Message> notices) {
  private static final double TOLERANCE = 1e-7;

  /** A tuned fit jumps from one λ to the next, and each costs a path. */
  private static final double TUNED_TOLERANCE = 0.02;

  private static final int MAX_FITS = 100;

  /** Most rows are fitted exactly once the value has fallen to this share of its first. */
  private static final double MIN_SHARE = 1e-9;

  /** Iterates on the logarithm of the value, and bisects where a step would leave the bracket. */
  static JointEstimate of(FitMethod method, FitMethod.Task task, LinearAlgebra algebra) {
    if (task.loss().nuisance().isEmpty()) {
      return at(task.loss(), method, task);
    }
    Nuisance nuisance = task.loss().nuisance().get();
    Samples rows = task.data().samples();
    double first = nuisance.estimate(rows.offsets(), rows.labels(), rows.weights());
    double value = Math.log(first > 0 ? first : 1);
    double least = value + Math.log(MIN_SHARE);
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    for (int fits = 0; fits < MAX_FITS; fits++) {
      JointEstimate tried = at(nuisance.at(Math.exp(value)), method, task);
      double[] links = tried.fitted().links(rows, algebra);
      double next =
          Math.max(least, Math.log(nuisance.estimate(links, rows.labels(), rows.weights())));
      low = next > value ? value : low;
      high = next > value ? high : value;
      double tolerance = tried.fitted().choice().searched() ? TUNED_TOLERANCE : TOLERANCE;
      if (Math.min(Math.abs(next - value), high - low) <= tolerance) {
        return tried;
      }
      value = Math.abs(next - value) > (high - low) / 2 ? (low + high) / 2 : next;
    }
    throw new NoAnswerException(
        "The parameter of the loss '"
            + task.loss().spec()
            + "' did not settle in "
            + MAX_FITS
            + " fits. Give it a number.");
  }

  private static JointEstimate at(Loss loss, FitMethod method, FitMethod.Task task) {
    List<Message> notices = new ArrayList<>();
    FitMethod.Task known =
        new FitMethod.Task(task.data(), task.test(), loss, task.metric(), task.groups());
    return new JointEstimate(loss, method.fit(known, notices::add), notices);
  }
}
