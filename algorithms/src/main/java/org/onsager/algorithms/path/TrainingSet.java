package org.onsager.algorithms.path;

import java.util.Optional;
import org.onsager.core.function.Regularizer;
import org.onsager.core.solver.Solver;

/** Standardised rows that a solver can be run on: all of them, or all but a fold. */
public interface TrainingSet {
  /** The coefficients of the constant model, or near it. */
  double[] origin(Regularizer penalty);

  PathStart pathStart(Regularizer penalty);

  /** See {@link PathStart#balance}. */
  double balance(Regularizer penalty);

  /** A session that solves no further than these shortcuts call for. */
  Solver.Session open(Regularizer penalty, double[] start, Shortcuts shortcuts);

  /** The unpenalised fit on the support of these coefficients, if it has a finite optimum. */
  default Optional<double[]> refit(Regularizer penalty, double[] coefficients) {
    return Optional.empty();
  }
}
