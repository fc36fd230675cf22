package org.onsager.algorithms.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.onsager.algorithms.joint.FreeCoefficients;
import org.onsager.algorithms.joint.JointInfluence;
import org.onsager.algorithms.joint.JointObjective;
import org.onsager.algorithms.joint.JointScorer;
import org.onsager.algorithms.newton.ProximalNewton;
import org.onsager.algorithms.newton.SmoothObjective;
import org.onsager.algorithms.path.PathStart;
import org.onsager.algorithms.path.Shortcuts;
import org.onsager.algorithms.path.SingleRows;
import org.onsager.algorithms.refine.Conditioning;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.algorithms.solver.SeparateSessions;
import org.onsager.algorithms.spectral.HatSpectrum;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Scales;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Risk;

/**
 * Rows in memory under a joint loss. Directions in which the loss is flat and no penalty acts are
 * pinned at 0 by bounds: the intercept that a baseline hazard or thresholds stand for, and the
 * first class's unpenalised coefficients.
 */
final class JointSet implements LocalSet {
  /** A likelihood that has fallen to this share of the constant model's is on its way to 0. */
  private static final double VANISHED = 1e-7;

  /** No larger Hessian of the free coefficients is factored. */
  private static final int MAX_ORDER = 4000;

  private final Estimator estimator;
  private final JointLoss loss;
  private final Samples rows;
  private final Standardization standardization;
  private final Responses responses;
  private final JointObjective objective;
  private final Optional<TargetBalance> targets;
  private final int outputs;
  private final int width;

  JointSet(
      Estimator estimator,
      JointLoss loss,
      Samples rows,
      Standardization standardization,
      double size) {
    this.estimator = estimator;
    this.loss = loss;
    this.rows = rows;
    this.standardization = standardization;
    this.targets = estimator.balance();
    this.responses =
        new Responses(
            targets.map(found -> found.forSolver(rows)).orElse(rows.responses()),
            rows.weights(),
            rows.counts(),
            size);
    responses.require(loss.response());
    if (loss.response() == Responses.Kind.SURVIVAL
        && responses.hasStarts()
        && !loss.takesStarts()) {
      throw InvalidInputException.of("The loss '%s' takes no start times.", loss.spec());
    }
    this.objective =
        new JointObjective(
            loss,
            standardization.design(rows.features()),
            responses,
            targets.isPresent() ? new double[rows.rows()] : rows.offsets(),
            estimator.algebra());
    this.outputs = objective.outputs();
    this.width = standardization.size();
  }

  @Override
  public Samples rows() {
    return rows;
  }

  @Override
  public Standardization standardization() {
    return standardization;
  }

  @Override
  public Penalty penalty(Regularizer shape) {
    Penalty penalty = estimator.penalty(shape, standardization, outputs);
    return pinned(
        penalty,
        c ->
            !loss.response().hasIntercept()
                ? c == width - 1
                : c < width && isShiftable(penalty, c));
  }

  /** Whether adding one number to a column's coefficients in every class changes nothing. */
  private boolean isShiftable(Penalty penalty, int column) {
    int last = (outputs - 1) * width + column;
    return loss.response() == Responses.Kind.CLASSES
        && penalty.factor(last) == 0
        && Double.isInfinite(penalty.lower(last))
        && Double.isInfinite(penalty.upper(last));
  }

  private static Penalty pinned(Penalty penalty, IntPredicate atZero) {
    return penalty.withBounds(
        Vectors.of(penalty.size(), c -> atZero.test(c) ? 0 : penalty.lower(c)),
        Vectors.of(penalty.size(), c -> atZero.test(c) ? 0 : penalty.upper(c)));
  }

  /**
   * The same model with the shiftable columns' coefficients at 0 in the first class, or else with a
   * mean of 0 on the original scale.
   */
  private double[] shifted(Penalty penalty, double[] coefficients, boolean centred) {
    double[] shifted = coefficients.clone();
    for (int j = 0; j < width; j++) {
      int column = j;
      if (isShiftable(penalty, j)) {
        double[] contrast =
            standardization.original(j) < 0
                ? standardization.interceptContrast()
                : Vectors.unit(width, j);
        double shift =
            centred
                ? standardization.byOutput(shifted).stream()
                    .mapToDouble(own -> estimator.algebra().dot(own, contrast))
                    .average()
                    .orElseThrow()
                : coefficients[j];
        IntStream.range(0, outputs).forEach(k -> shifted[k * width + column] -= shift);
      }
    }
    return shifted;
  }

  @Override
  public double[] origin(Regularizer shape) {
    Penalty penalty = penalty(shape);
    double[] origin = penalty.origin();
    for (int k = 0;
        k < outputs && standardization.hasIntercept() && loss.response().hasIntercept();
        k++) {
      double mean = estimator.algebra().dot(rows.weights(), responses.columns()[k]);
      origin[(k + 1) * width - 1] =
          loss.response() == Responses.Kind.CLASSES ? Math.log(mean) : mean;
    }
    return shifted(penalty, origin, false);
  }

  @Override
  public PathStart pathStart(Regularizer shape) {
    Penalty penalty = penalty(shape);
    double[] origin = origin(shape);
    Penalty held =
        ungrouped(penalty)
            .withBounds(
                Vectors.of(
                    origin.length, c -> penalty.factor(c) > 0 ? origin[c] : penalty.lower(c)),
                Vectors.of(
                    origin.length, c -> penalty.factor(c) > 0 ? origin[c] : penalty.upper(c)));
    double[] start = session(held, origin, estimator.control()).solve(0).optimum().coefficients();
    SmoothObjective.Point point = objective.at(start);
    return new PathStart(
            start,
            PathStart.top(
                penalty,
                point.gradient(),
                point.yardstick().dualNorm(),
                scales(point),
                () -> balance(penalty)))
        .levelled(
            penalty,
            () -> session(penalty, start, estimator.control()),
            x -> objective.at(x).gradient());
  }

  private static Penalty ungrouped(Penalty penalty) {
    return penalty.withGroups(IntStream.range(0, penalty.size()).toArray());
  }

  private Scales scales(SmoothObjective.Point point) {
    double unit = point.yardstick().predictionNorm();
    return new Scales(
        unit,
        loss.curvature().isConstant()
            ? loss.curvature().lower() * unit
            : point.yardstick().dualNorm(),
        0);
  }

  /** Of targets with a λ each, that of the one which is shrunken furthest down the path. */
  @Override
  public double balance(Regularizer shape) {
    double[] factors =
        Vectors.of(outputs, k -> targets.map(found -> found.factor(shape.spec(), k)).orElse(1.0));
    return balance(penalty(shape).times(c -> Vectors.largest(factors) / factors[c / width]));
  }

  private double balance(Penalty penalty) {
    return PathStart.balance(
        penalty,
        () -> Vectors.product(objective.columnNorms(), objective.columnNorms()),
        scales(objective.at(origin(penalty.regularizer()))));
  }

  @Override
  public Solver.Session open(Regularizer shape, double[] start, Shortcuts shortcuts) {
    return shortcuts.open(estimator.control(), rows.rows(), control -> open(shape, start, control));
  }

  /**
   * Under a penalty no class is a reference, so the unpenalised coefficients are centred over the
   * classes.
   */
  private Solver.Session open(Regularizer shape, double[] start, Control control) {
    Penalty penalty = penalty(shape);
    Solver.Session session = session(penalty, shifted(penalty, start, false), control);
    boolean centred = IntStream.range(0, width).anyMatch(j -> penalty.factor(j) > 0);
    return lambda -> {
      Solution solution = session.solve(lambda);
      Candidate last = solution.last();
      return solution.at(shifted(penalty, last.coefficients(), centred), last.duals());
    };
  }

  private Solver.Session session(Penalty penalty, double[] start, Control control) {
    Solver.Session newton =
        targets.isPresent() && penalty.blocks().isEmpty()
            ? new SeparateSessions(
                IntStream.range(0, outputs)
                    .mapToObj(k -> alone(k, penalty, start, control))
                    .toList())
            : newton(objective, penalty, start, control);
    return lambda -> {
      Solution solution = newton.solve(Problem.requireLambda(lambda));
      return escapes(penalty, lambda, solution)
          ? solution.with(Solution.Status.NO_FINITE_OPTIMUM)
          : solution;
    };
  }

  private Solver.Session alone(int output, Penalty penalty, double[] start, Control control) {
    int[] own = IntStream.range(output * width, (output + 1) * width).toArray();
    Responses target =
        new Responses(
            new double[][] {responses.columns()[output]},
            rows.weights(),
            rows.counts(),
            responses.size());
    return newton(
        new JointObjective(
            loss, objective.matrix(), target, new double[rows.rows()], estimator.algebra()),
        penalty.select(own),
        Vectors.select(start, own),
        control);
  }

  private Solver.Session newton(
      JointObjective smooth, Penalty penalty, double[] start, Control control) {
    return new ProximalNewton(
        smooth, penalty, start, true, control, Spec.of("newton"), estimator.algebra());
  }

  private boolean escapes(Penalty penalty, double lambda, Solution solution) {
    double[] x = solution.last().coefficients();
    int[] free = unheld(penalty, lambda, x);
    boolean cutShort =
        solution.status() == Solution.Status.CANCELLED
            || (!solution.converged() && estimator.control().maxIterations().isPresent());
    if (cutShort
        || loss.curvature().lower() > 0
        || free.length > MAX_ORDER
        || Arrays.stream(free).allMatch(c -> standardization.original(c % width) < 0)) {
      return false;
    }
    boolean bounded =
        IntStream.range(0, x.length)
            .anyMatch(
                c -> x[c] != 0 && Double.isFinite(x[c] > 0 ? penalty.upper(c) : penalty.lower(c)));
    return (!bounded
            && loss.response().isClasses()
            && solution.last().objective() < VANISHED * objective.at(new double[x.length]).value())
        || new FreeCoefficients(objective, x, free).escape();
  }

  /** The coefficients that neither the penalty nor a bound holds. */
  private static int[] unheld(Penalty penalty, double lambda, double[] x) {
    Regularizer shape = penalty.regularizer();
    boolean idle = shape.vanishesAt(lambda);
    return Vectors.where(
        x.length,
        c ->
            !penalty.isAtBound(c, x[c])
                && (idle || penalty.factor(c) == 0 || (lambda == 0 && x[c] != 0)));
  }

  @Override
  public Optional<double[]> refit(Regularizer shape, double[] coefficients) {
    Penalty penalty = penalty(shape);
    double[] start = shifted(penalty, coefficients, false);
    if (Vectors.support(start).length > outputs * rows.rows()) {
      return Optional.empty();
    }
    return Optional.of(
            session(
                    pinned(ungrouped(penalty), c -> start[c] == 0 && penalty.factor(c) > 0),
                    start,
                    estimator.control())
                .solve(0))
        .filter(Solution::converged)
        .map(solution -> shifted(penalty, solution.last().coefficients(), true));
  }

  @Override
  public Function<double[][], Risk> scorer(
      Metric metric, int[] indices, double[] weights, double[] counts, Optional<int[]> groups) {
    int[] held = Vectors.where(indices.length, i -> weights[i] > 0);
    Responses part =
        new Responses(
            Vectors.selectEach(rows.responses(), Vectors.select(indices, held)),
            Vectors.select(weights, held),
            Vectors.select(counts, held),
            responses.size());
    return scorer(metric, part, groups.map(of -> Vectors.select(of, held)))
        .compose(links -> Vectors.selectEach(links, held));
  }

  /** The responses and the links are on their own scales. */
  private Function<double[][], Risk> scorer(Metric metric, Responses part, Optional<int[]> groups) {
    UnaryOperator<double[][]> weighted =
        values -> targets.map(found -> found.weighted(values)).orElse(values);
    return new JointScorer(loss, metric)
        .on(
            new Responses(
                weighted.apply(part.columns()), part.weights(), part.counts(), part.size()),
            groups)
        .compose(weighted);
  }

  @Override
  public double[][] links(double[] coefficients) {
    return restored(objective.at(coefficients).links());
  }

  private double[][] restored(double[][] links) {
    return targets.map(found -> found.restored(links, rows.offsets())).orElse(links);
  }

  @Override
  public HatSpectrum hatSpectrum(Regularizer shape, Fit fit) {
    JointObjective.JointPoint point = objective.at(fit.solution().optimum().coefficients());
    return new HatSpectrum(
        objective.matrix(),
        Vectors.table(outputs, point::weightedCurvatures),
        point.curvatureOf(penalty(shape), fit.lambda()),
        standardization.hasIntercept(),
        estimator.algebra());
  }

  @Override
  public SingleRows singleRows(Regularizer shape, Metric metric, Shortcuts shortcuts) {
    Penalty penalty = penalty(shape);
    return new JointRows(
        estimator,
        this,
        shape,
        metric,
        scorer(
            metric,
            new Responses(rows.responses(), rows.weights(), rows.counts(), responses.size()),
            Optional.empty()),
        this::restored,
        fit ->
            new JointInfluence(
                objective, penalty, fit.lambda(), shifted(penalty, fit.coefficients(), false)));
  }

  @Override
  public List<StandardErrors> standardErrors(
      Regularizer shape, Fit fit, Samples given, Optional<Errors> kind) {
    Penalty penalty = penalty(shape);
    double[] x = fit.solution().optimum().coefficients();
    int[] free = unheld(penalty, fit.lambda(), x);
    Errors used =
        kind.orElse(
            Errors.CLASSICAL.suits(loss) && !given.isWeighted()
                ? Errors.CLASSICAL
                : Errors.SANDWICH);
    boolean sandwich = used == Errors.SANDWICH;
    if (free.length > MAX_ORDER
        || !used.suits(loss)
        || free.length
            < IntStream.range(0, x.length)
                .filter(c -> penalty.lower(c) < penalty.upper(c))
                .count()) {
      return List.of();
    }

    StandardErrors.Method method =
        sandwich
            ? StandardErrors.Method.SANDWICH
            : loss.isLikelihood()
                ? StandardErrors.Method.LIKELIHOOD
                : StandardErrors.Method.LEAST_SQUARES;
    boolean intercept = standardization.hasIntercept() && loss.response().hasIntercept();
    Optional<ToDoubleBiFunction<Integer, double[]>> errors =
        new FreeCoefficients(objective, x, free).standardErrors(sandwich);
    List<StandardErrors> found = new ArrayList<>();
    for (int k = 0; k < outputs && errors.isPresent(); k++) {
      int output = k;
      ToDoubleFunction<double[]> error = contrast -> errors.get().applyAsDouble(output, contrast);
      found.add(
          StandardErrors.of(error, standardization, intercept, method, OptionalDouble.empty()));
    }
    return List.copyOf(found);
  }

  @Override
  public boolean isIllConditioned(Regularizer shape, double lambda) {
    return new Conditioning(
            standardization.design(rows.features()), rows.weights(), estimator.algebra())
        .isPoor(penalty(shape), lambda, false);
  }
}
