package org.onsager.algorithms.fit;

import org.onsager.core.function.Regularizer;
import org.onsager.core.solver.Solver;

/** Standardised rows that a solver can be run on: all of a {@link Design}, or all but a fold. */
interface TrainingSet {
  Standardization standardization();

  /** The coefficients of the constant model, or near it. */
  double[] origin(Regularizer penalty);

  PathStart pathStart(Regularizer penalty);

  /** See {@link PathStart#balance}. */
  double balance(Regularizer penalty);

  Solver.Session open(Regularizer penalty, double[] start);
}
