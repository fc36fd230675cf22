package org.onsager.app.curve;

/** How many problems a simulation draws at each point, of what size N, and from which seed. */
public record Trials(int count, int size, long seed) {
  public static final Trials USUAL = new Trials(10, 200, 0);
}
