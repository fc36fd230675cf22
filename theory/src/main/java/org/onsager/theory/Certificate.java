package org.onsager.theory;

import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import org.onsager.core.function.Curvature;
import org.onsager.core.linear.Vectors;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Spectrum;
import org.onsager.theory.block.Blocks;

/**
 * A bound on the rate of the plain GVAMP iteration, with its precisions frozen at the fixed point.
 *
 * <p>Each proximal side is Lipschitz, with a constant L set by its function's curvature bounds. The
 * linear block acts on each eigenvalue e as J = [[Q/d − 1, Q√e/d], [P√e/d, Pe/d − 1]], where Q = Q₁
 * + Q₂, P = P₁ + P₂ and d = Q₂ + P₂e. With u the left Perron vector of diag(L)·sup|J|, the quantity
 * u₁‖Δh₂‖ + u₂‖Δk₂‖ shrinks at each step by that matrix's spectral radius or better.
 *
 * @param rate the spectral radius; from 1 up it claims nothing
 * @param signalWeight u₁
 * @param outputWeight u₂
 */
public record Certificate(double rate, double signalWeight, double outputWeight) {
  /**
   * The certificate for a spectrum, which may be the limiting one or that of a drawn matrix. Empty
   * if a precision is zero or infinite in a way that leaves no finite bound, and for clusters or
   * columns of unequal variance.
   */
  public static Optional<Certificate> of(
      Setting setting, double lambda, Fields fields, Spectrum spectrum) {
    if (!Blocks.isInvariant(setting.ensemble(), setting.teacher())) {
      return Optional.empty();
    }
    Curvature penalty = setting.penalty().curvature();
    boolean walled = !setting.penalty().vanishesAt(0);
    Curvature scaled =
        new Curvature(
            lambda * penalty.lower(),
            walled ? Double.POSITIVE_INFINITY : lambda == 0 ? 0 : lambda * penalty.upper());
    double signalReply = fields.fromSignal().precision();
    double outputReply = fields.fromOutput().precision();
    double signalSum = fields.toSignal().precision() + signalReply;
    double outputSum = fields.toOutput().precision() + outputReply;
    // The diagonal is monotone in e, and the other entries peak at Q₂/P₂.
    double peak =
        Math.max(spectrum.lowest(), Math.min(spectrum.highest(), signalReply / outputReply));
    double[] extremes = {spectrum.alpha() == 1 ? spectrum.lowest() : 0, peak, spectrum.highest()};
    ToDoubleFunction<DoubleBinaryOperator> supremum =
        entry ->
            Vectors.largest(
                Vectors.of(
                    extremes.length,
                    k ->
                        entry.applyAsDouble(extremes[k], signalReply + outputReply * extremes[k])));
    double signal = lipschitz(scaled, fields.toSignal().precision(), signalReply);
    double output =
        lipschitz(setting.loss().curvature(), fields.toOutput().precision(), outputReply);
    double coupling = supremum.applyAsDouble((e, d) -> e == 0 ? 0 : Math.sqrt(e) / d);
    return perron(
        signal == 0 ? 0 : signal * supremum.applyAsDouble((e, d) -> signalSum / d - 1),
            signal == 0 ? 0 : signal * signalSum * coupling,
        output == 0 ? 0 : output * outputSum * coupling,
            output == 0
                ? 0
                : output * supremum.applyAsDouble((e, d) -> e == 0 ? 1 : outputSum * e / d - 1));
  }

  /** Of the map from the incoming field to the reply. A quadratic's reply is constant. */
  private static double lipschitz(Curvature curvature, double incoming, double reply) {
    if (curvature.isConstant()) {
      return 0;
    }
    double upper = curvature.upper();
    return Math.max(
        Math.abs(reply - curvature.lower()) / (incoming + curvature.lower()),
        upper == Double.POSITIVE_INFINITY ? 1 : Math.abs(upper - reply) / (incoming + upper));
  }

  /** For the non-negative matrix [[a, b], [c, d]]. */
  private static Optional<Certificate> perron(double a, double b, double c, double d) {
    double rate = (a + d) / 2 + Math.sqrt((a - d) * (a - d) / 4 + b * c);
    double first = a >= d ? rate - d : c;
    double second = a >= d ? b : rate - a;
    double total = first + second;
    return !Double.isFinite(rate + total)
        ? Optional.empty()
        : Optional.of(
            total == 0
                ? new Certificate(rate, 0.5, 0.5)
                : new Certificate(rate, first / total, second / total));
  }
}
