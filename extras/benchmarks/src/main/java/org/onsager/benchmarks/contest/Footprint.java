package org.onsager.benchmarks.contest;

/**
 * The peak memory of one run, data included, in bytes.
 *
 * @param resident of the whole process
 * @param heap of the Java heap; NaN for a script
 */
public record Footprint(double resident, double heap) {}
