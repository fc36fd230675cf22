package org.onsager.app.model;

/**
 * What a model keeps of its training rows, to judge and to explain its predictions.
 *
 * @param constants by output, the link of the {@link ConstantModel}
 */
public record Training(double[] constants) {}
