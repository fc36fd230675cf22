package org.onsager.benchmarks.process;

/**
 * What a whole process took.
 *
 * @param peakBytes its largest resident size
 */
public record Usage(double seconds, double peakBytes) {}
