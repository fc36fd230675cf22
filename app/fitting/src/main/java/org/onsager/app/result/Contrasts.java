package org.onsager.app.result;

import java.util.List;

/**
 * A linear model as it is best read. A penalty splits the effect of a two-level category between
 * its levels; here it is one term, the second level less the first, named {@code column=second vs
 * first}. The predictions are the same.
 *
 * @param intercept with the first level of each such category in it
 * @param terms those that are not zero, from the largest standardised size down
 */
public record Contrasts(double intercept, List<Term> terms) {
  /** Copies the terms. */
  public Contrasts {
    terms = List.copyOf(terms);
  }
}
