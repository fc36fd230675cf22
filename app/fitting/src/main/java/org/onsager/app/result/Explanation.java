package org.onsager.app.result;

import java.util.Map;

/**
 * One link, split into parts that sum to it.
 *
 * @param base the link of the average training row, without an offset
 * @param offset the row's own
 * @param shares by input or term, how far its value moves the link from the average row's. Of more
 *     than 1,000 inputs, those that the model does not use are left out
 */
public record Explanation(double base, double offset, Map<String, Double> shares) {}
