package org.onsager.app.read;

import java.util.function.Predicate;
import org.onsager.app.model.Layout;
import org.onsager.core.linear.Matrix;

/** The input columns of a table, before a fit decides how its categories are encoded. */
public interface Inputs {
  /** A matrix, and how it was made. */
  record Encoded(Matrix matrix, Layout layout) {}

  /**
   * Encodes the inputs. The indicators of a category sum to 1, as the intercept's column does;
   * where no penalty tells them apart, the first level is the reference and has none.
   *
   * @param unpenalized whether the column of that name is free of any penalty
   */
  Encoded encode(Predicate<String> unpenalized, boolean intercept);
}
