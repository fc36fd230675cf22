package org.onsager.app.curve;

import java.util.Map;

/** How many problems a simulation draws at each point, of what size N, and from which seed. */
public record Trials(int count, int size, long seed) {
  public static final Trials USUAL = new Trials(10, 200, 0);

  /** Adds the settings that a curve's points share. */
  void describe(Map<String, String> fixed) {
    fixed.put("size", String.valueOf(size));
    fixed.put("seed", String.valueOf(seed));
  }
}
