package org.onsager.core.teacher;

import org.onsager.core.InvalidInputException;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Nuisance;
import org.onsager.core.function.Regularizer;

/** A teacher and a student: everything about a synthetic problem but α, λ and its size. */
public record Setting(
    Loss loss, Regularizer penalty, Ensemble ensemble, Teacher teacher, Prior prior) {
  /** Refuses a loss that cannot take the teacher's labels, and a penalty that needs groups. */
  public Setting {
    Nuisance.requireNone(loss);
    if (penalty instanceof BlockRegularizer blocks && !blocks.suitsSingleColumns()) {
      throw InvalidInputException.of(
          "The penalty '%s' acts on groups of coefficients, and theory and simulation have no"
              + " groups. Use a penalty on single coefficients.",
          penalty.spec());
    }
    if (ensemble.featureMap().isPresent() && teacher.clusters().isPresent()) {
      throw InvalidInputException.of(
          "The teacher '%s' draws the rows class by class, and the ensemble '%s' makes them from"
              + " normal inputs. Choose another teacher, such as sign or logistic.",
          teacher.spec(), ensemble.spec());
    }
    if (!loss.labels().includes(teacher.labels())) {
      throw InvalidInputException.of(
          "The teacher '%s' does not suit the loss '%s', whose labels must be %s.",
          teacher.spec(), loss.spec(), loss.labels().description());
    }
  }
}
