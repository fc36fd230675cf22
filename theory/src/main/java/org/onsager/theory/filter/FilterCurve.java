package org.onsager.theory.filter;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.Numbers;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.expectation.TestError;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.FilterValues;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.plugin.Range;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Spectrum;
import org.onsager.core.teacher.Teacher;
import org.onsager.theory.block.Blocks;

/**
 * The exact error of the estimate g(AᵀA)Aᵀy as the sizes grow. For a linear teacher with noise
 * variance Δ it is mse = ρ·E_ν[r(e)²] + Δ·E_ν[e·g(e)²]. Any other teacher acts as its best linear
 * fit, with the rest as noise. Here λ and the step are in the units of AᵀA, not of AᵀA/M.
 */
public final class FilterCurve {
  private static final int MAX_EXTRA_PANELS = 1500;

  private final Spectrum spectrum;
  private final Teacher teacher;
  private final double rho;
  private final double slope;
  private final double noise;

  /**
   * One point of the curve. Its observables have a training loss, that of the squared loss, and no
   * objective.
   *
   * @param lambda the regularisation, or what the iterations amount to
   * @param effectiveDimension E_ν[e/(e + λ)], per coordinate
   */
  public record Point(double lambda, Observables observables, double effectiveDimension) {}

  /**
   * Prepares the curves of every filter on one synthetic problem, with α &gt; 0 rows per column.
   */
  public FilterCurve(Ensemble ensemble, Teacher teacher, Prior prior, double alpha) {
    if (!Range.POSITIVE.contains(alpha)) {
      throw InvalidInputException.of("Alpha must be positive, not %s.", Numbers.exact(alpha));
    }
    Blocks.requireInvariant(ensemble, teacher, "A filter's curve");
    this.spectrum = ensemble.spectrum(alpha);
    this.teacher = teacher;
    this.rho = prior.secondMoment();
    double variance = rho * spectrum.gain();
    double withTruth = 0;
    double square = 0;
    for (Teacher.Outcome outcome : teacher.outcomes(variance)) {
      Teacher.Evidence evidence = outcome.given(0, variance);
      withTruth += evidence.probability() * outcome.label() * evidence.mean();
      square += evidence.probability() * outcome.label() * outcome.label();
    }
    this.slope = teacher.additiveNoise().isPresent() ? 1 : withTruth / variance;
    this.noise =
        teacher.additiveNoise().map(Component::secondMoment).orElse(square - slope * withTruth);
  }

  /** Σ σ/(σ + λ): how many directions a regularisation of λ leaves free. */
  public static double effectiveDimension(double[] eigenvalues, double lambda) {
    return Arrays.stream(eigenvalues).map(sigma -> sigma > 0 ? sigma / (sigma + lambda) : 0).sum();
  }

  /** E_ν[e/(e + λ)], per coordinate. */
  public double effectiveDimension(double lambda) {
    return spectrum.expect(e -> e / (e + lambda));
  }

  /** The step that {@link #after} uses, unless the filter has its own. */
  public double step() {
    return IterativeFilter.STEP_SHARE / spectrum.highest();
  }

  /**
   * How far one iteration goes. For a stochastic filter that is η/batch, which by default equals
   * the usual step of the others.
   */
  public static double stepPerPass(IterativeFilter filter, double usual) {
    return filter instanceof StochasticFilter stochastic && stochastic.ownStep().isPresent()
        ? stochastic.ownStep().getAsDouble() / stochastic.batch()
        : usual;
  }

  /** The point of a direct filter. */
  public Point at(DirectFilter filter, double lambda) {
    if (!Range.POSITIVE.contains(lambda)) {
      throw InvalidInputException.of(
          "A filter's lambda must be positive, not %s.", Numbers.exact(lambda));
    }
    Spectrum rule = spectrum.cutAt(lambda);
    return point(
        rule,
        lambda,
        Arrays.stream(rule.eigenvalues()).map(e -> filter.gain(e, lambda)).toArray(),
        Arrays.stream(rule.eigenvalues()).map(e -> filter.residual(e, lambda)).toArray());
  }

  /** The points of an iterative filter after these numbers of iterations, in the order given. */
  public List<Point> after(IterativeFilter filter, int... iterations) {
    if (Arrays.stream(iterations).anyMatch(count -> count < 1)) {
      throw new InvalidInputException("A number of iterations must be 1 or more.");
    }
    if (filter instanceof StochasticFilter stochastic && stochastic.isPlain()) {
      return sampled(stepPerPass(filter, step()), iterations);
    }
    int last = Arrays.stream(iterations).max().orElse(1);
    // A residual oscillates about once per √λ of the spectrum's square root.
    Spectrum rule =
        spectrum.refined((int) Math.min(MAX_EXTRA_PANELS, 0.5 / Math.sqrt(filter.lambda(last))));
    Supplier<double[]> gains = FilterValues.gains(filter, step(), rule.eigenvalues());
    Supplier<double[]> residuals = FilterValues.residuals(filter, step(), rule.eigenvalues());
    Set<Integer> wanted = Arrays.stream(iterations).boxed().collect(Collectors.toSet());
    Map<Integer, Point> points = new HashMap<>();
    for (int t = 1; t <= last; t++) {
      double[] gain = gains.get();
      double[] residual = residuals.get();
      if (wanted.contains(t)) {
        points.put(t, point(rule, filter.lambda(t) / step(), gain, residual));
      }
    }
    return Arrays.stream(iterations).mapToObj(t -> Objects.requireNonNull(points.get(t))).toList();
  }

  /** Gradient flow for the time η·t, and the price of sampling. */
  private List<Point> sampled(double step, int[] passes) {
    SamplingNoise sampling = new SamplingNoise(spectrum, step, slope * slope * rho, noise);
    return Arrays.stream(passes)
        .mapToObj(
            count -> {
              Cancellation.check();
              double time = step * count;
              return point(
                  spectrum,
                  1 / time,
                  Arrays.stream(spectrum.eigenvalues())
                      .map(e -> e == 0 ? time : -Math.expm1(-time * e) / e)
                      .toArray(),
                  Arrays.stream(spectrum.eigenvalues()).map(e -> Math.exp(-time * e)).toArray(),
                  sampling.after(count));
            })
        .toList();
  }

  private Point point(Spectrum rule, double lambda, double[] gains, double[] residuals) {
    return point(rule, lambda, gains, residuals, SamplingNoise.Excess.NONE);
  }

  private Point point(
      Spectrum rule,
      double lambda,
      double[] gains,
      double[] residuals,
      SamplingNoise.Excess excess) {
    double m = 0;
    double q = excess.mse();
    double mse = rho * rule.nullShare() + excess.mse();
    double misfit = noise * Math.max(0, rule.alpha() - 1) + excess.misfit();
    for (int k = 0; k < gains.length; k++) {
      double weight = rule.weights()[k];
      double e = rule.eigenvalues()[k];
      double kept = slope * e * gains[k];
      double variance = noise * e * gains[k] * gains[k];
      m += weight * rho * kept;
      q += weight * (rho * kept * kept + variance);
      mse += weight * (rho * Math.pow(1 - slope + slope * residuals[k], 2) + variance);
      misfit += weight * residuals[k] * residuals[k] * (slope * slope * rho * e + noise);
    }
    if (!Double.isFinite(q + mse)) {
      throw new NoAnswerException("The filter diverges on this spectrum.");
    }
    Overlaps overlaps = new Overlaps(rho, m, q, mse, q == 0 ? 0 : 1);
    return new Point(
        lambda,
        new Observables(
            overlaps,
            TestError.of(teacher, Optional.empty(), overlaps, rule.gain()),
            OptionalDouble.of(misfit / (2 * rule.alpha())),
            OptionalDouble.empty()),
        effectiveDimension(lambda));
  }
}
