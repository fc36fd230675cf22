package org.onsager.core.solver;

/**
 * A point that has been judged, and may or may not be an answer.
 *
 * @param duals the slope of the loss at each row's prediction; empty if the solver saw no rows
 * @param optimality the residual that {@link Optimality} defines; not finite after divergence
 */
public record Candidate(
    double[] coefficients, double[] duals, double objective, double optimality) {}
