package org.onsager.app.read;

/**
 * A column that may tell which rows belong together: one that is no input, or one of dates.
 *
 * @param values for each row a number, a date in days, or a code for its text; NaN if it is missing
 */
public record Key(String name, double[] values, boolean dates, boolean input) {}
