package org.onsager.algorithms.spectral;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.filter.Training;
import org.onsager.core.validation.Risk;

/** Rows in feature space, which can be fitted whole or split by split. */
public interface Dataset {
  /** The objective on all rows. */
  Objective whole();

  Risk trainingError(double[] coefficients);

  /** The eigenvalues of Σ̂ on all rows. */
  double[] eigenvalues();

  Validation split(Splits splits);

  /**
   * The objectives of some splits.
   *
   * @param errors pools the splits' errors, given one vector of coefficients for each
   */
  record Validation(
      List<? extends Objective> objectives, Function<List<double[]>, Scored> errors) {}

  /**
   * One stage of all splits.
   *
   * @param links for each row that a split holds out, its link there, with its offset
   */
  record Scored(Training.Errors errors, Supplier<double[]> links) {}
}
