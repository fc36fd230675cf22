package org.onsager.algorithms.fit;

import org.onsager.core.solver.Problem;

/**
 * Samples as a solver's problem, and the way back.
 *
 * @param rows the samples of positive weight, on their original scale, with weights that sum to 1
 */
record Prepared(Samples rows, Problem problem, Standardization standardization) {}
