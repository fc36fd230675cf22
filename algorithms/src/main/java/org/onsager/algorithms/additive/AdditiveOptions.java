package org.onsager.algorithms.additive;

import java.util.Map;
import java.util.Set;

/**
 * What a user may ask of an additive model. Names are those of the layout's inputs.
 *
 * @param pairs the most that there may be
 * @param monotone +1 for each input with which the link never falls, and −1 if it never rises
 * @param linear the inputs that stay straight lines
 * @param steps whether each curve is a few flat bands
 */
public record AdditiveOptions(
    int pairs, Map<String, Integer> monotone, Set<String> linear, boolean steps) {
  /** Free curves, and all the pairs that help. */
  public static final AdditiveOptions DEFAULT =
      new AdditiveOptions(Integer.MAX_VALUE, Map.of(), Set.of(), false);
}
