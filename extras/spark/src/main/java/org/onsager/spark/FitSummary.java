package org.onsager.spark;

import java.util.Optional;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.TunedFit;

/**
 * How a distributed fit went.
 *
 * @param fit the fit that became the model
 * @param tuning the path and its cross-validated risk, unless one λ was given
 * @param passes over the rows
 * @param bytes of sums that the tasks sent, to the driver or to each other
 */
public record FitSummary(Fit fit, Optional<TunedFit> tuning, int passes, long bytes) {}
