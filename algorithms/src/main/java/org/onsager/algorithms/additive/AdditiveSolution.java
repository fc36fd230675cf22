package org.onsager.algorithms.additive;

import java.util.List;
import org.onsager.algorithms.fit.AdditiveModel;

/**
 * A converged additive fit.
 *
 * @param models one for each output
 * @param objective the mean loss plus the penalty that the learned variances amount to
 * @param passes over the rows
 * @param optimality the links' root mean square distance from the optimum's, in deviations of the
 *     noise
 */
public record AdditiveSolution(
    List<AdditiveModel> models, double objective, int passes, double optimality) {}
