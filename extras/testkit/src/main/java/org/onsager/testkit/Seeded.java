package org.onsager.testkit;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** A seed as an input, so that a law can draw the same thing twice. */
record Seeded(long seed) {
  static Seeded draw(RandomGenerator random) {
    return new Seeded(random.nextLong());
  }

  RandomGenerator random() {
    return new SplittableRandom(seed);
  }

  @Override
  public String toString() {
    return "the generator new SplittableRandom(" + seed + "L)";
  }
}
