package org.onsager.algorithms.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.risk.Influences;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.core.Memory;
import org.onsager.core.Numbers;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/** A path in progress: warm-started fits on a falling grid that can be extended. */
final class PathRun extends GrowingPath implements LambdaPath {
  private static final int DEFAULT_FOLDS = 10;

  /** The influences of at most this many fits are found together. */
  private static final int BATCH = 16;

  /** Each λ costs the cube of the number of free columns, or of the rows if they are fewer. */
  private static final int MAX_FREE = 4000;

  private final Estimator estimator;
  private final Prepared prepared;
  private final TuningOptions options;
  private final Resampling folds;
  private final Scorer scorer;
  private final Solver.Session session;
  private final List<Fit> fits = new ArrayList<>();
  private final Map<Resampling, CrossValidation> validations = new HashMap<>();
  private final Map<Integer, Influence> batch = new HashMap<>();
  private @Nullable Influences influences;

  private PathRun(
      Estimator estimator,
      Prepared prepared,
      double[] start,
      Resampling folds,
      TuningOptions options) {
    this.estimator = estimator;
    this.prepared = prepared;
    this.options = options;
    this.folds = folds;
    Loss loss = prepared.problem().loss();
    this.scorer = new Scorer(loss, options.metric().orElse(loss.metric()));
    this.session = estimator.open(prepared.problem().startingAt(start));
  }

  static PathRun of(Estimator estimator, Samples samples, TuningOptions options) {
    Prepared prepared = estimator.prepare(samples);
    Problem problem = prepared.problem();
    Resampling folds =
        options
            .folds()
            .map(samples::onWeightedRows)
            .orElse(new Resampling.Folds(Math.max(2, Math.min(DEFAULT_FOLDS, problem.rows()))));
    if (options.folds().isPresent()) {
      // Folds that cannot work are refused before any fitting.
      CrossValidation.splits(prepared, folds, options.seed());
    }
    List<Double> grid = options.lambdas();
    double[] start = problem.start();
    if (grid.isEmpty()) {
      PathStart top = PathStart.of(problem, estimator);
      grid = grid(top.lambda(), samples.features().columns() > problem.rows());
      start = top.coefficients();
    }
    Memory.require(
        8.0 * grid.size() * (problem.columns() + 50),
        "A path of " + grid.size() + " fits",
        "Use fewer values of lambda.");
    PathRun run = new PathRun(estimator, prepared, start, folds, options);
    run.solve(grid);
    return run;
  }

  @Override
  void solve(List<Double> lambdas) {
    for (double lambda : lambdas) {
      solve(lambda);
    }
  }

  private void solve(double lambda) {
    Solution solution = session.solve(lambda);
    Candidate last = solution.last();
    // A slope per row for every λ could outweigh the data.
    Candidate light =
        new Candidate(last.coefficients(), new double[0], last.objective(), last.optimality());
    fits.add(
        new Fit(
            lambda,
            new Solution(solution.status(), light, solution.iterations(), solution.solver()),
            prepared.standardization()));
    options.progress().run();
  }

  @Override
  double balance() {
    return PathStart.balance(prepared.problem(), estimator.algebra());
  }

  @Override
  List<Fit> fits() {
    return List.copyOf(fits);
  }

  @Override
  OptionalInt foldsUsed() {
    return validations.values().stream().mapToInt(CrossValidation::folds).max();
  }

  @Override
  Regularizer regularizer() {
    return prepared.problem().penalty().regularizer();
  }

  @Override
  public int size() {
    return fits.size();
  }

  @Override
  public double lambda(int index) {
    return fits.get(index).lambda();
  }

  @Override
  public int rows() {
    return prepared.problem().rows();
  }

  @Override
  public Optional<String> influenceObstacle() {
    Loss loss = prepared.problem().loss();
    if (loss.derivatives().isEmpty()) {
      return Optional.of("the loss '" + loss.spec() + "' has no curvature");
    }
    long free =
        Arrays.stream(fits.get(size() - 1).solution().last().coefficients())
            .filter(value -> value != 0)
            .count();
    double order = (double) Math.min(free, rows());
    boolean sparse = order * order > 4.0 * prepared.rows().features().storedEntries();
    return order > MAX_FREE || (sparse && order > 500) || !Memory.fits(32 * order * order)
        ? Optional.of(
            "it would factor a dense matrix of order " + Numbers.exact(order) + " at each lambda")
        : Optional.empty();
  }

  @Override
  public boolean isQuadratic() {
    return prepared.problem().loss().curvature().isConstant()
        && regularizer().curvature().isConstant();
  }

  @Override
  public Optional<Influence> influence(int index) {
    Solution solution = fits.get(index).solution();
    if (!solution.converged()) {
      return Optional.empty();
    }
    if (influences == null) {
      influences = new Influences(prepared.problem(), estimator.algebra());
    }
    if (!batch.containsKey(index)) {
      batch.clear();
      // Each holds several numbers per row, which must stay small beside the matrix.
      long room = Math.min(BATCH, 2 + prepared.rows().features().storedEntries() / (32L * rows()));
      int[] next =
          IntStream.range(index, size())
              .filter(k -> fits.get(k).solution().converged())
              .limit(room)
              .toArray();
      List<Influence> found =
          influences.at(
              Arrays.stream(next).mapToDouble(this::lambda).toArray(),
              Arrays.stream(next)
                  .mapToObj(k -> fits.get(k).solution().optimum().coefficients())
                  .toArray(double[][]::new));
      IntStream.range(0, next.length).forEach(k -> batch.put(next[k], found.get(k)));
    }
    return Optional.of(Objects.requireNonNull(batch.get(index)));
  }

  @Override
  public Risk score(double[] predictions) {
    return scorer.score(predictions, prepared.problem().labels(), prepared.problem().weights());
  }

  @Override
  public Resampling folds() {
    return folds;
  }

  @Override
  public List<Optional<Risk>> validate(Resampling resampling) {
    return validations
        .computeIfAbsent(
            resampling,
            unused -> new CrossValidation(estimator, prepared, resampling, scorer, options))
        .along(fits.stream().map(Fit::lambda).toList());
  }
}
