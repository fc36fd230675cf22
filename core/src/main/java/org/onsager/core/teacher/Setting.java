package org.onsager.core.teacher;

import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Nuisance;
import org.onsager.core.function.Regularizer;

/** A teacher and a student: everything about a synthetic problem but α, λ and its size. */
public record Setting(
    Loss loss, Regularizer penalty, Ensemble ensemble, Teacher teacher, Prior prior) {
  /** Refuses a loss that cannot take the teacher's labels. */
  public Setting {
    Nuisance.requireNone(loss);
    if (!loss.labels().includes(teacher.labels())) {
      throw new InvalidInputException(
          "The teacher '"
              + teacher.spec()
              + "' does not suit the loss '"
              + loss.spec()
              + "', whose labels must be "
              + loss.labels().description()
              + ".");
    }
  }
}
