package org.onsager.algorithms.fit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/**
 * Warm-started fits of one penalty on a falling grid of λ that can be extended, to all rows and
 * without each fold. It does not know where the rows are.
 */
final class RegularizationPath implements LambdaPath {
  private static final int VALUES = 100;

  /**
   * The least relative difference of two columns that tuning looks for, as the lasso's path does.
   */
  private static final double CLOSEST = 1e-5;

  /** Three steps of the default grid change λ by a fifth, over which a path is all but straight. */
  static final int STRIDE = 3;

  /** The stride of an extension whose risk has stopped changing. */
  private static final int FLAT_STRIDE = 11;

  /** On fewer rows the risk by leave-one-out is too jagged to interpolate. */
  private static final int SMOOTH_ROWS = 2000;

  /** On fewer cells, exact folds take no time worth saving. */
  private static final int ROUGH_CELLS = 20_000;

  private final Design design;
  private final Regularizer penalty;
  private final TuningOptions options;
  private final Metric metric;
  private final Relaxation relaxation;
  private final OptionalDouble gamma;
  private final Resampling resampling;
  private final List<Double> grid = new ArrayList<>();

  /** The path whose last fits this one starts from, if it only looks {@link #ahead} of another. */
  private final Optional<RegularizationPath> behind;

  /** These lag behind the grid, so that they can share their passes with the folds' fits. */
  private final List<Fit> fits = new ArrayList<>();

  private final Map<Resampling, Validation> validations = new LinkedHashMap<>();
  private final Optional<SingleRows> influences;
  private final Optional<SingleRows> thinned;

  /** Whether the folds get a {@link RoughSession}. */
  private final boolean rough;

  /** Empty under a smooth penalty. */
  private final Optional<ThinColumns> thin;

  private final boolean economical;

  /** The rows whose left-out links are kept, and those links by the index of λ. */
  private final int[] sample;

  private final Map<Integer, double[][]> leftOut = new HashMap<>();

  private final FullPath full;
  private final AtomicInteger solved = new AtomicInteger();
  private int trainingSets = 1;
  private int stride;

  /**
   * Lays out the grid, and solves nothing yet.
   *
   * @param economical whether risks may err by a small part of their standard errors, to save time
   */
  RegularizationPath(
      Design design,
      Regularizer penalty,
      TuningOptions options,
      Relaxation relaxation,
      OptionalDouble gamma,
      boolean economical) {
    this(design, penalty, options, relaxation, gamma, economical, Optional.empty());
  }

  private RegularizationPath(
      Design design,
      Regularizer penalty,
      TuningOptions options,
      Relaxation relaxation,
      OptionalDouble gamma,
      boolean economical,
      Optional<RegularizationPath> behind) {
    this.behind = behind;
    this.relaxation = relaxation;
    this.gamma = gamma;
    this.design = design;
    this.penalty = penalty;
    this.options = options;
    this.metric = design.estimator.metric(options);
    this.resampling = design.resampling(options);
    this.thinned =
        behind.isPresent()
            ? behind.get().thinned
            : design
                .inMemory()
                .filter(
                    rows ->
                        economical
                            && rows instanceof RowSet
                            && !(resampling instanceof Resampling.Groups))
                .flatMap(rows -> ThinnedRows.of(design.estimator, (RowSet) rows, penalty, metric));
    this.influences =
        behind.isPresent()
            ? behind.get().influences
            : thinned.or(() -> design.inMemory().map(rows -> rows.singleRows(penalty, metric)));
    this.rough =
        economical
            && gamma.isEmpty()
            && design.estimator.control().tolerance() >= Control.DEFAULT.tolerance()
            && design
                .inMemory()
                .filter(
                    all -> (double) all.rows().rows() * all.standardization().size() >= ROUGH_CELLS)
                .isPresent();
    this.economical = economical;
    this.thin =
        design
            .inMemory()
            .filter(all -> penalty.derivatives().isEmpty())
            .map(all -> new ThinColumns(all.rows().features()));
    this.stride = defers() ? STRIDE : 1;
    this.sample = HeldOut.sample(design.inMemory().map(all -> all.rows().rows()).orElse(0));
    double[] start;
    if (options.lambdas().isEmpty()) {
      PathStart top = design.onAllRows(rows -> rows.pathStart(penalty));
      double bottom = isWide() ? 1e-2 : 1e-3;
      IntStream.range(0, VALUES)
          .forEach(k -> grid.add(top.lambda() * Math.pow(bottom, k / (VALUES - 1.0))));
      start = top.coefficients();
    } else {
      grid.addAll(options.lambdas());
      start =
          behind
              .map(path -> path.full.startBefore(path.size()))
              .orElseGet(() -> design.onAllRows(rows -> rows.origin(penalty)));
    }
    this.full =
        new FullPath(
            grid,
            (rows, from) ->
                behind
                    .flatMap(path -> path.full.release(rows))
                    .orElseGet(
                        () -> relaxation.open(rows, Relaxation.ALL, Optional.empty(), from, gamma)),
            start,
            this::advanceProgress);
    full.setStride(stride());
    Memory.require(
        8.0 * grid.size() * (start.length + 50),
        "A path of " + grid.size() + " fits",
        "Use fewer values of lambda.");
  }

  Regularizer penalty() {
    return penalty;
  }

  /** The fit to all rows at each λ of the grid. */
  List<Fit> fits() {
    return Collections.unmodifiableList(
        fits.size() < grid.size() ? design.onAllRows(this::solveAll) : fits);
  }

  private List<Fit> solveAll(TrainingSet rows) {
    while (fits.size() < grid.size()) {
      int index = fits.size();
      double lambda = grid.get(index);

      fits.add(
          defers()
              ? new Fit(lambda, () -> full.solution(rows, index), rows.standardization(), gamma)
              : new Fit(lambda, full.solution(rows, index), rows.standardization(), gamma));
    }
    return fits;
  }

  /**
   * Whether a fit to all rows waits until it is looked at, as folds need none but the chosen one.
   */
  private boolean defers() {
    return rough && options.lambdas().isEmpty();
  }

  /** Whether the fit to all rows has been tried, and did not converge. */
  boolean failed(int index) {
    Solution known = full.known(index);
    return known != null && !known.converged();
  }

  /** Frees what only further solves would use. */
  void close() {
    full.close();
    validations.values().forEach(validation -> validation.paths.clear());
  }

  private void advanceProgress() {
    options.progress().run();
    options
        .share()
        .accept(Math.min(1, solved.incrementAndGet() / ((double) trainingSets * grid.size())));
  }

  /** Whether there are more columns than rows. */
  boolean isWide() {
    return design.standardization().width() > design.rows();
  }

  /** A path with one value in each of so many decades past this one's end. */
  RegularizationPath ahead(int decades) {
    double end = grid.get(size() - 1);
    TuningOptions coarse =
        new TuningOptions(
            IntStream.rangeClosed(1, decades).mapToObj(k -> end * Math.pow(0.1, k)).toList(),
            options.metric(),
            options.folds(),
            false,
            options.seed(),
            () -> {},
            share -> {});
    return new RegularizationPath(
        design, penalty, coarse, relaxation, gamma, economical, Optional.of(this));
  }

  @Override
  public int stride() {
    return design.rows() < SMOOTH_ROWS ? 1 : stride;
  }

  /**
   * Goes on for a decade at the same spacing.
   *
   * @param flat whether the risk has all but stopped changing
   */
  void extend(boolean flat) {
    stride = defers() ? (flat ? FLAT_STRIDE : STRIDE) : 1;
    if (validations.isEmpty()) {
      full.setStride(stride());
    }
    double ratio = grid.get(1) / grid.get(0);
    Stream.iterate(grid.get(size() - 1) * ratio, lambda -> lambda * ratio)
        .limit(Math.round(Math.log(0.1) / Math.log(ratio)))
        .forEach(grid::add);
  }

  /** Whether the last λ's ridge term alone still shrinks the coefficients by a tenth or more. */
  boolean endsShrunken() {
    double balance = design.onAllRows(rows -> rows.balance(penalty));
    return balance > 0 && grid.get(size() - 1) > 0.1 * balance;
  }

  /** How many decades past the end a ridge term still shrinks the difference of close columns. */
  int decadesOfRidge() {
    double balance = design.onAllRows(rows -> rows.balance(penalty));
    return balance > 0
        ? (int) Math.ceil(Math.log10(grid.get(size() - 1) / (CLOSEST * CLOSEST * balance)))
        : 0;
  }

  /** How many parts have been held out, if any have. */
  OptionalInt foldsUsed() {
    return validations.values().stream().mapToInt(validation -> validation.folds.count()).max();
  }

  @Override
  public int size() {
    return grid.size();
  }

  @Override
  public double lambda(int index) {
    return grid.get(index);
  }

  @Override
  public int rows() {
    return influences
        .map(rows -> rows.counts().length)
        .orElseGet(() -> (int) Math.min(Integer.MAX_VALUE, design.rows()));
  }

  @Override
  public double[] counts() {
    return influences.map(SingleRows::counts).orElseGet(LambdaPath.super::counts);
  }

  /** How many rows leave-one-out looks at, if they are a sample. */
  OptionalInt thinnedTo() {
    return thinned.isPresent() && validations.isEmpty()
        ? OptionalInt.of(rows())
        : OptionalInt.empty();
  }

  @Override
  public Optional<String> influenceObstacle() {
    return influences.isPresent()
        ? design
            .estimator
            .stagedObstacle()
            .or(this::sparseObstacle)
            .or(() -> influences.get().obstacle(fits()))
            .or(
                () ->
                    defers() && influences.get().isDear(fits())
                        ? Optional.of("it costs less than leave-one-out with so many coefficients")
                        : Optional.empty())
            .or(() -> economical ? thinDoubt() : Optional.empty())
        : Optional.of("the rows are distributed");
  }

  private Optional<String> sparseObstacle() {
    return design
        .inMemory()
        .map(all -> all.rows().features())
        .filter(
            features ->
                defers()
                    && SingleRows.outweighs(
                        Math.min(features.rows(), features.columns()), features.storedEntries()))
        .map(features -> "it costs less than leave-one-out on sparse data this wide");
  }

  /** Why leave-one-out is biased at the end of the path, if it is. */
  Optional<String> thinDoubt() {
    return thin.flatMap(columns -> columns.doubt(fits().get(size() - 1)));
  }

  @Override
  public boolean isQuadratic() {
    return design.isQuadratic(penalty);
  }

  @Override
  public Optional<Influence> influence(int index) {
    return kept(index, influences.flatMap(known -> known.at(solvedFrom(index), isQuadratic())));
  }

  /** That fit, and the later ones that are solved. */
  private List<Fit> solvedFrom(int index) {
    return IntStream.range(index, fits().size())
        .filter(k -> k == index || full.known(k) != null)
        .mapToObj(fits::get)
        .toList();
  }

  @Override
  public Optional<Influence> refit(int index, Influence influence, int[] rows) {
    return kept(index, singleRows().refit(fits.get(index), influence, rows));
  }

  private Optional<Influence> kept(int index, Optional<Influence> found) {
    if (found.isPresent() && thinned.isEmpty()) {
      leftOut.put(index, sampled(singleRows(), found.get()));
    }
    return found;
  }

  private double[][] sampled(SingleRows rows, Influence influence) {
    return HeldOut.select(rows.leftOut(influence, isQuadratic()), sample);
  }

  /** At one λ: from the folds if any were held out, and else by leave-one-out, if that was done. */
  Optional<HeldOut> heldOut(int index) {
    return validations.values().stream()
        .flatMap(validation -> validation.heldOut.stream().skip(index).limit(1))
        .findFirst()
        .or(
            () ->
                design
                    .inMemory()
                    .flatMap(
                        all ->
                            leftOut(all, index)
                                .map(
                                    links ->
                                        new HeldOut(HeldOut.labels(all.rows(), sample), links))));
  }

  private Optional<double[][]> leftOut(LocalSet all, int index) {
    if (thinned.isEmpty() && (leftOut.containsKey(index) || leftOut.isEmpty())) {
      return Optional.ofNullable(leftOut.get(index));
    }
    SingleRows whole = all.singleRows(penalty, metric);
    return whole
        .at(List.of(fits.get(index)), isQuadratic())
        .map(influence -> sampled(whole, influence));
  }

  @Override
  public Risk score(double[] links) {
    return singleRows().score(links);
  }

  @Override
  public Risk score(Influence influence, double[] leftOut) {
    return singleRows().score(influence, leftOut);
  }

  private SingleRows singleRows() {
    return influences.orElseThrow(
        () ->
            new InvalidInputException(
                "This tuner scores single rows, and these are distributed. Use cv."));
  }

  @Override
  public Resampling folds() {
    return resampling;
  }

  @Override
  public List<Optional<Risk>> validate(Resampling asked) {
    return validations.computeIfAbsent(asked, unused -> new Validation(asked)).risks();
  }

  /** The path refitted without each fold, and the pooled error of its held-out predictions. */
  private final class Validation {
    private final Resampling dealing;
    private final Folds folds;
    private final List<Optional<Risk>> risks = new ArrayList<>();
    private final List<HeldOut> heldOut = new ArrayList<>();
    private final Map<Integer, FoldPath> paths = new ConcurrentHashMap<>();

    Validation(Resampling dealing) {
      this.dealing = dealing;
      this.folds = design.folds(dealing, options.seed());
      trainingSets += folds.count();
      if (defers()) {
        full.setStride(Integer.MAX_VALUE);
        trainingSets--;
        solved.set(0);
      }
    }

    private Solver.Session open(TrainingSet rows, int fold, double[] from) {
      return rough && rows instanceof LocalSet local
          ? new RoughSession(
              design.estimator.control(),
              local.rows().rows(),
              control -> local.open(penalty, from, control))
          : relaxation.open(rows, fold, Optional.of(dealing), from, gamma);
    }

    private double[] start(TrainingSet rows, int fold) {
      return behind
          .map(path -> path.validations.get(dealing))
          .map(before -> before.paths.get(fold))
          .map(FoldPath::start)
          .orElseGet(() -> rows.origin(penalty));
    }

    List<Optional<Risk>> risks() {
      List<Double> fresh = List.copyOf(grid.subList(risks.size(), grid.size()));
      if (!fresh.isEmpty()) {
        Folds.Scores scores = folds.scores(metric, fresh.size());
        Set<Integer> failed = ConcurrentHashMap.newKeySet();
        folds.each(
            RegularizationPath.this::solveAll,
            (rows, fold) -> {
              FoldPath path =
                  paths.computeIfAbsent(fold, unused -> new FoldPath(start(rows, fold)));
              ObjIntConsumer<double[]> score = scores.without(fold, rows.standardization());
              path.follow(
                  fresh,
                  stride,
                  from -> open(rows, fold, from),
                  (point, k) -> {
                    score.accept(point.coefficients(), k);
                    if (!point.converged()) {
                      failed.add(k);
                    }
                    advanceProgress();
                  });
            });
        IntFunction<Risk> pooled = scores.pool();
        for (int k = 0; k < fresh.size(); k++) {
          risks.add(failed.contains(k) ? Optional.empty() : Optional.of(pooled.apply(k)));
          scores.heldOut(k).ifPresent(heldOut::add);
        }
      }
      return List.copyOf(risks);
    }
  }
}
