package org.onsager.core.filter;

/** The features φᵢ of each row, for a method that visits one row at a time. */
public interface RowVectors {
  /** ‖φᵢ‖². */
  double squaredNorm(int row);

  /** A new cursor at these coefficients, which it copies. */
  Cursor at(double[] point);

  /** A point w that moves in place. A call costs the stored entries of one row. */
  interface Cursor {
    /** φᵢᵀw. */
    double dot(int row);

    /** w ← w + amount·φᵢ. */
    void add(int row, double amount);

    /** The coefficients of w, in a new array. */
    double[] point();
  }
}
