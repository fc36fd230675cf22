package org.onsager.app.simulation;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.SplittableRandom;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Operator;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Spectrum;
import org.onsager.theory.CorrelatedCurve;
import org.onsager.theory.filter.FilterCurve;

/** Checks a point, and decides how its trials hold their matrix. It draws nothing large. */
final class TrialPlanner {
  /** The parameter by which a message-passing solver offers its plain iteration. */
  private static final String SAFEGUARD = "safeguard";

  /** M·N·min(M, N) up to which drawing and factoring a matrix takes about a second. */
  private static final double SMALL = 2e9;

  /** The same, up to which it is still worth it for a problem that needs many iterations. */
  private static final double MODERATE = 1.3e11;

  private static final int PROBE_SIZE = 4;
  private static final int MAX_TRACED_ITERATIONS = 10_000;

  private final Context context;
  private final SimulationPoint point;
  private final Setting setting;
  private final Spectrum spectrum;
  private final Optional<Factored> probe;

  TrialPlanner(Context context, SimulationPoint point) {
    this.context = context;
    this.point = point;
    this.setting = point.setting();
    this.spectrum = setting.ensemble().spectrum(point.alpha());
    // A teacher refuses here the variances that it cannot serve.
    var unused = setting.teacher().outcomes(spectrum.gain() * setting.prior().secondMoment());
    int columns = Math.min(point.size(), (int) Math.ceil(PROBE_SIZE / Math.min(1, point.alpha())));
    this.probe =
        setting
            .ensemble()
            .drawOperator(
                Math.max(1, (int) Math.round(point.alpha() * columns)),
                columns,
                new SplittableRandom(0));
  }

  Plan solving() {
    return plan(point.solver(), 0);
  }

  Plan tracing(int iterations) {
    if (iterations < 1 || iterations > MAX_TRACED_ITERATIONS) {
      throw InvalidInputException.of(
          "A trace has from 1 to %s iterations, not %s.", MAX_TRACED_ITERATIONS, iterations);
    }
    return plan(tracedSolver(), iterations);
  }

  /** A direct or stochastic filter needs the matrix's entries, and any other only its products. */
  Plan filtering(Checkpoints stages) {
    Plan.Specs specs = specs();
    SpectralFilter filter = context.create(SpectralFilter.KIND, stages.filter());
    Optional<String> obstacle =
        stages.iterative() && !(filter instanceof StochasticFilter)
            ? missingOperator()
            : Optional.of("The filter '" + stages.filter() + "' needs the matrix's entries.");
    return new Plan(
        specs,
        point.rows(),
        point.size(),
        0,
        spectrum.gain(),
        false,
        stages.filter(),
        0,
        footprint(obstacle, stages.mostIterations()),
        stages.size());
  }

  private Plan.Specs specs() {
    Plan.Specs specs = Plan.Specs.of(setting);
    // Trials rebuild their plugins by name, so each must be in the catalogue.
    var unused = specs.build(context);
    return specs;
  }

  /** The step of the exact curve. */
  double filterStep() {
    return CorrelatedCurve.of(setting, point.alpha())
        .map(CorrelatedCurve::step)
        .orElseGet(
            () ->
                new FilterCurve(
                        setting.ensemble(), setting.teacher(), setting.prior(), point.alpha())
                    .step());
  }

  /** The plain form of the named solver, or else of the best suited one that has such a form. */
  private Spec tracedSolver() {
    Spec named = point.solver();
    if (!named.equals(SimulationPoint.AUTOMATIC)) {
      return hasPlainForm(context.catalogue().provider(Solver.KIND, named.name()))
              && !named.arguments().containsKey(SAFEGUARD)
          ? named.with(SAFEGUARD, "false")
          : named;
    }
    return context.catalogue().providers(Solver.KIND).stream()
        .filter(TrialPlanner::hasPlainForm)
        .map(provider -> Spec.of(provider.name()).with(SAFEGUARD, "false"))
        .min(Comparator.comparing(spec -> suitability(spec, storedProbe()).level()))
        .orElse(named);
  }

  private static boolean hasPlainForm(Provider<Solver> provider) {
    return provider.parameters().stream().anyMatch(parameter -> parameter.name().equals(SAFEGUARD));
  }

  private Plan plan(Spec solver, int iterations) {
    Plan.Specs specs = specs();
    Footprint footprint =
        footprint(missingOperator().or(() -> obstacleToMatrixFree(solver)), iterations);
    if (footprint.explicit()) {
      Suitability suitability = suitability(solver, storedProbe());
      if (!suitability.accepts()) {
        throw InvalidInputException.of(
            "The solver '%s' cannot take this problem: %s.", solver, suitability.reason());
      }
    }
    boolean fullRank =
        point.rows() >= point.size()
            && setting.ensemble().columnVariances().stream()
                .allMatch(law -> law.ofColumns(point.size())[0] > 0)
            && Arrays.stream(spectrum.eigenvalues()).allMatch(value -> value > 0);
    return new Plan(
        specs,
        point.rows(),
        point.size(),
        point.lambda(),
        spectrum.gain(),
        fullRank,
        solver,
        tolerance(footprint),
        footprint,
        iterations);
  }

  /**
   * The residual is a share of ‖aⱼ‖‖u‖, which on a random matrix is √M typical entries of the
   * gradient. The shares here are of one such entry, for the worst column. Without the matrix,
   * iterations are dear, so the largest trials stop sooner where the conditioning keeps the error
   * far below that of sampling.
   */
  private double tolerance(Footprint footprint) {
    double matrixFree =
        isIllConditioned() ? 1e-3 : Math.max(1e-3, Math.min(3e-2, 3e-8 * point.size()));
    return (footprint.explicit() ? 1e-6 : matrixFree) / Math.sqrt(point.rows());
  }

  private Footprint footprint(Optional<String> obstacle, int iterations) {
    Footprint explicit =
        Footprint.explicit(point.rows(), point.size())
            .plus(
                setting
                    .ensemble()
                    .featureMap()
                    .map(map -> FeatureRows.bytes(map, point.rows(), point.size()))
                    .orElse(0.0));

    boolean stored =
        point.explicit()
            || obstacle.isPresent()
            || (prefersEntries(iterations) && Memory.fits(explicit.working()));
    Footprint chosen =
        stored ? explicit : Footprint.matrixFree(point.rows(), point.size(), probeGrows());
    Memory.require(
        chosen.least(iterations),
        "A trial on "
            + (stored ? "an explicit " : "a matrix-free ")
            + point.rows()
            + " × "
            + point.size()
            + " matrix",
        obstacle.map(reason -> reason + " ").orElse("")
            + "Lower the size"
            + (iterations > 0 && !stored ? " or the iterations" : "")
            + ", or "
            + Memory.largerHeap(chosen.least(iterations))
            + ".");
    return chosen;
  }

  private Optional<String> missingOperator() {
    if (setting.teacher().clusters().isPresent()) {
      return Optional.of("The teacher '" + setting.teacher().spec() + "' has no matrix-free form.");
    }
    return probe.isPresent() && setting.ensemble().columnVariances().isEmpty()
        ? Optional.empty()
        : Optional.of("The ensemble '" + setting.ensemble().spec() + "' has no matrix-free form.");
  }

  private Optional<String> obstacleToMatrixFree(Spec solver) {
    Suitability suitability = suitability(solver, probe.orElseThrow());
    return suitability.accepts()
        ? Optional.empty()
        : Optional.of(
            "The solver '"
                + solver
                + "' cannot work matrix-free here: "
                + suitability.reason()
                + ".");
  }

  private boolean prefersEntries(int iterations) {
    double work = (double) point.rows() * point.size() * Math.min(point.rows(), point.size());
    boolean manyIterations =
        iterations > 0 ? iterations > Footprint.GROWING_ITERATION_LIMIT / 5 : isIllConditioned();
    return work <= (manyIterations ? MODERATE : SMALL);
  }

  /** A kink in the loss, or a penalty that is slight beside the matrix. */
  private boolean isIllConditioned() {
    return setting.loss().derivatives().isEmpty()
        || setting.penalty().curvature().upper() == 0
        || point.lambda() < 0.01 * spectrum.gain();
  }

  private boolean probeGrows() {
    Factored operator = probe.orElseThrow();
    var unused = operator.times(Vectors.filled(operator.columns(), 1), context.algebra());
    return operator.heldBytes() > 0;
  }

  private static Matrix storedProbe() {
    return DenseMatrix.ofRows(new double[] {1});
  }

  private Suitability suitability(Spec solver, Operator design) {
    double[] labels = Vectors.filled(design.rows(), 1);
    return Suitability.of(
        context.create(Solver.KIND, solver),
        Problem.of(design, labels, setting.loss(), setting.penalty()));
  }
}
