package org.onsager.core.function;

/** What a penalty does as its coefficient goes out for ever in one direction. */
public enum Growth {
  /** It never rises, so it does not keep the coefficient finite. */
  NONE,
  /** It stays finite, and rises at least linearly in the end. */
  UNBOUNDED,
  /** It is +∞ beyond some point: a constraint, which holds even at λ = 0. */
  CONSTRAINT
}
