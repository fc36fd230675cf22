package org.onsager.accelerator;

/** The indices from {@code from} up to, but not including, {@code to}. */
record Span(int from, int to) {
  int length() {
    return to - from;
  }

  /** How many parts it takes so that none is much longer than the given length. */
  int partsOf(int longest) {
    return (length() + longest - 1) / longest;
  }

  /** One of so many nearly equal parts. They are cut at multiples of 8, to fill whole vectors. */
  Span part(int index, int parts) {
    return new Span(cut(index, parts), cut(index + 1, parts));
  }

  private int cut(int index, int parts) {
    return index == parts ? to : from + ((int) ((long) length() * index / parts) & -8);
  }
}
