package org.onsager.algorithms.shard;

import org.onsager.core.linear.Matrix;

/**
 * A few rows of one fold, in memory. All numbers are finite, and nobody changes the arrays.
 *
 * @param weights positive, in one unit for all shards
 * @param fold zero or more; cross-validation holds out the rows of one fold together
 */
public record Shard(
    Matrix features, double[] labels, double[] weights, double[] offsets, int fold) {}
