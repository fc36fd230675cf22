package org.onsager.algorithms.evaluation;

/** A figure from some rows, with its standard error. */
public record Statistic(double value, double standardError) {}
