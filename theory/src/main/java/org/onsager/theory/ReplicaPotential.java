package org.onsager.theory;

import org.onsager.core.teacher.Setting;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Response;

/**
 * The function whose stationary point is the fixed point of state evolution, and whose value there
 * is the objective per coordinate:
 *
 * <pre>
 *   Φ = E minₓ[λf(x) + Q₁x²/2 − h₁x] + α E min_z[g(z, y) + P₁z²/2 − k₁z]
 *       − ½ E_ν[(ρμ² + χ̂₂ₓ + e·χ̂₂z)/d] + ½(ρm̂ₓ² + χ̂ₓ)/Q + ½α(ρ_z m̂z² + χ̂z)/P
 * </pre>
 *
 * Here d = Q₂ + P₂e and μ = m̂₂ₓ + e·m̂₂z, and the last two terms take the sums of sides 1 and 2.
 */
public final class ReplicaPotential {
  private final Blocks blocks;

  /** The potential of a setting at α rows per column and the strength λ. */
  public ReplicaPotential(Setting setting, double alpha, double lambda) {
    this.blocks = Blocks.ofInvariant(setting, alpha, lambda, "This potential");
  }

  /** Φ at fields whose precisions and variances are positive. */
  public double at(Fields fields) {
    double rho = blocks.rho();
    double outputVariance = blocks.outputVariance();
    Fields.Field signal = fields.fromSignal();
    Fields.Field output = fields.fromOutput();
    double linear =
        blocks
            .spectrum()
            .expect(
                e ->
                    signal
                        .plus(
                            new Fields.Field(
                                e * output.precision(),
                                e * output.overlap(),
                                e * output.variance()))
                        .energy(rho));
    double signalTerms =
        minimum(
                blocks.signal().respond(fields.toSignal().message()),
                blocks.lambda(),
                fields.toSignal(),
                rho)
            + fields.toSignal().plus(signal).energy(rho);
    double outputTerms =
        minimum(
                blocks.output().respond(fields.toOutput().message()),
                1,
                fields.toOutput(),
                outputVariance)
            + fields.toOutput().plus(output).energy(outputVariance);
    return signalTerms + blocks.spectrum().alpha() * outputTerms - linear;
  }

  /** Completing the square turns each minimum into a Moreau envelope. */
  private static double minimum(
      Response response, double strength, Fields.Field field, double truthVariance) {
    return strength * response.meanValue()
        + field.precision() * response.meanSquaredPull() / 2
        - field.energy(truthVariance);
  }
}
