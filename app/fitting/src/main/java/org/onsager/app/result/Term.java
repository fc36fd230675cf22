package org.onsager.app.result;

/**
 * One column of a linear model.
 *
 * @param standardized the coefficient times the column's standard deviation, which makes sizes
 *     comparable
 */
public record Term(String name, double coefficient, double standardized) {}
