package org.onsager.app.result;

/**
 * A rough estimate, from a linear fit's residuals, of the risk that an additive model would have.
 * It tends to understate the gain.
 *
 * @param value in the metric of the fit's own risk
 * @param clearlyLower whether the gain is worth having, and beyond chance
 */
public record AdditiveRisk(double value, boolean clearlyLower) {}
