package org.onsager.theory.block;

import java.util.List;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.numerics.RoughRule;

/** How closely a block's expectations are taken. */
public enum Quadrature {
  EXACT,
  /** To a few digits. */
  ROUGH;

  List<Sample> nodes(List<AdaptiveRule.Integral<Sample>> integrals, int watched) {
    return this == EXACT ? AdaptiveRule.nodes(integrals, watched) : RoughRule.nodes(integrals);
  }
}
