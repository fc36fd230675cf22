package org.onsager.app.read;

import java.util.Optional;
import java.util.function.Predicate;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.Matrix;
import org.onsager.scorer.model.Layout;

/** The input columns of a table, before a fit decides how its categories are encoded. */
public interface Inputs {
  /**
   * A matrix, and how it was made. It has an encoder if some entries were learned from the rows.
   */
  record Encoded(Matrix matrix, Layout layout, Optional<Samples.Encoder> encoder) {
    Encoded(Matrix matrix, Layout layout) {
      this(matrix, layout, Optional.empty());
    }
  }

  /**
   * Encodes the inputs. The indicators of a category sum to 1, as the intercept's column does;
   * where no penalty tells them apart, the first level is the reference and has none.
   *
   * @param unpenalized whether the column of that name is free of any penalty
   */
  Encoded encode(Predicate<String> unpenalized, boolean intercept);

  /** The same inputs with each category as one column of codes, as an additive model takes them. */
  default Inputs coded() {
    return this;
  }

  /** The same inputs with the means and shares of the rows of these weights. */
  default Inputs learnedFrom(double[] weights) {
    return this;
  }
}
