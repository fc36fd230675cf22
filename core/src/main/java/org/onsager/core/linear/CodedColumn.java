package org.onsager.core.linear;

/**
 * A column whose every row lies in one of a few cells, or between a cell and the next. It stands
 * for that many indicators or hat functions, which are never formed. Nobody changes the arrays.
 *
 * @param fractions each row's share in the cell after its own; empty if every row is in one cell
 */
public record CodedColumn(char[] codes, float[] fractions, int cells) {
  /** The most cells that codes can number. */
  public static final int MAX_CELLS = Character.MAX_VALUE + 1;

  /** Does without the fractions if all are 0 or 1. The arrays become its own. */
  public static CodedColumn of(char[] codes, float[] fractions, int cells) {
    for (float fraction : fractions) {
      if (fraction != 0 && fraction != 1) {
        return new CodedColumn(codes, fractions, cells);
      }
    }
    for (int i = 0; i < fractions.length; i++) {
      codes[i] = (char) (codes[i] + (int) fractions[i]);
    }
    return new CodedColumn(codes, new float[0], cells);
  }

  /** A copy of the other's cells for each of these, which must not interpolate. */
  public CodedColumn times(CodedColumn fast) {
    char[] joined = new char[codes.length];
    for (int i = 0; i < joined.length; i++) {
      joined[i] = (char) (codes[i] * fast.cells + fast.codes[i]);
    }
    return new CodedColumn(joined, fast.fractions, cells * fast.cells);
  }

  /** Whether some rows lie between two cells. */
  public boolean interpolates() {
    return fractions.length > 0;
  }
}
