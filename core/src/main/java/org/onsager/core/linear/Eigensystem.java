package org.onsager.core.linear;

/**
 * The spectral decomposition of a symmetric matrix.
 *
 * @param values the eigenvalues, ascending
 * @param vectors {@code vectors[k]} is the unit eigenvector of {@code values[k]}
 */
public record Eigensystem(double[] values, double[][] vectors) {}
