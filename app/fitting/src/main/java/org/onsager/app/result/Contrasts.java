package org.onsager.app.result;

import java.util.List;
import java.util.stream.Collectors;
import org.onsager.scorer.row.Encoding;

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

  /**
   * The name of a column's difference from the reference levels of its categories, if it has any.
   */
  public static String name(String column, List<String> references) {
    return references.isEmpty()
        ? column
        : references.stream()
            .map(Encoding::shown)
            .collect(Collectors.joining("*", column + " vs ", ""));
  }
}
