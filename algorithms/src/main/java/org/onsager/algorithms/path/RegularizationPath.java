package org.onsager.algorithms.path;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.solver.Solution;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/**
 * Warm-started fits of one penalty on a falling grid of λ that can be extended, to all rows and
 * without each fold.
 */
public final class RegularizationPath implements LambdaPath {
  private static final int VALUES = 100;

  /**
   * On fewer rows, counted once for each output, the risk by leave-one-out is too jagged to
   * interpolate.
   */
  private static final int SMOOTH_ROWS = 2000;

  private final Task task;
  private final PathRows rows;
  private final Regularizer penalty;
  private final List<Double> grid = new ArrayList<>();
  private final boolean given;

  /** The path whose last fits this one starts from, if it only looks {@link #ahead} of another. */
  private final Optional<RegularizationPath> behind;

  private final Optional<SingleRows> singleRows;
  private final FullPath full;
  private final Map<Resampling, Validation> validations = new LinkedHashMap<>();

  /** These lag behind the grid, so that they can share their passes with the folds' fits. */
  private final List<Supplier<Solution>> solutions = new ArrayList<>();

  /** By the index of λ, the influences in which some rows were truly refitted. */
  private final Map<Integer, Influence> refitted = new HashMap<>();

  private final AtomicInteger solved = new AtomicInteger();
  private int trainingSets = 1;
  private int stride;

  /** The last index whose influence has been asked for. */
  private int furthest = -1;

  /**
   * What is fitted, and how it is judged.
   *
   * @param gamma empty unless the fits are relaxed
   */
  public record Task(
      PathRows rows,
      Relaxation relaxation,
      OptionalDouble gamma,
      Metric metric,
      Shortcuts shortcuts) {}

  /** Lays out these values of λ, or with none the default grid, and solves nothing yet. */
  public RegularizationPath(Task task, List<Double> lambdas) {
    this(task, lambdas, Optional.empty());
  }

  private RegularizationPath(Task task, List<Double> lambdas, Optional<RegularizationPath> behind) {
    this.task = task;
    this.rows = task.rows();
    this.penalty = task.relaxation().penalty();
    this.given = !lambdas.isEmpty();
    this.behind = behind;
    this.singleRows =
        behind.isPresent() ? behind.get().singleRows : rows.singleRows(task.shortcuts());
    this.stride = given ? 1 : task.shortcuts().stride(false);
    double[] start;
    if (given) {
      grid.addAll(lambdas);
      start =
          behind
              .map(path -> path.full.startBefore(path.size()))
              .orElseGet(() -> rows.onAllRows(all -> all.origin(penalty)));
    } else {
      PathStart top = rows.onAllRows(all -> all.pathStart(penalty));
      double bottom = isWide() ? 1e-2 : 1e-3;
      IntStream.range(0, VALUES)
          .forEach(k -> grid.add(top.lambda() * Math.pow(bottom, k / (VALUES - 1.0))));
      start = top.coefficients();
    }
    this.full =
        new FullPath(
            grid,
            (all, from) ->
                behind
                    .flatMap(path -> path.full.release(all))
                    .orElseGet(
                        () ->
                            task.relaxation()
                                .open(all, Relaxation.ALL, Optional.empty(), from, task.gamma())),
            start,
            this::advanceProgress);
    full.setStride(stride());
    Memory.require(
        8.0 * grid.size() * (start.length + 50),
        "A path of " + grid.size() + " fits",
        "Use fewer values of lambda.");
  }

  /** The fit to all rows at each λ of the grid. */
  public List<Supplier<Solution>> solutions() {
    return Collections.unmodifiableList(
        solutions.size() < grid.size() ? rows.onAllRows(this::solveAll) : solutions);
  }

  private List<Supplier<Solution>> solveAll(TrainingSet all) {
    while (solutions.size() < grid.size()) {
      int index = solutions.size();
      if (defers()) {
        solutions.add(() -> full.solution(all, index));
      } else {
        Solution solution = full.solution(all, index);
        solutions.add(() -> solution);
      }
    }
    return solutions;
  }

  /**
   * Whether a fit to all rows waits until it is looked at, as folds need none but the chosen one.
   */
  private boolean defers() {
    return behind.isPresent() || (task.shortcuts().any() && !given);
  }

  private SingleRows.Solved solved(int index) {
    return new SingleRows.Solved(grid.get(index), solutions().get(index).get());
  }

  /** Whether the fit to all rows has been tried, and did not converge. */
  boolean failed(int index) {
    Solution known = full.known(index);
    return known != null && !known.converged();
  }

  /** Frees what only further solves would use. */
  public void close() {
    full.close();
    validations.clear();
    refitted.clear();
  }

  private void advanceProgress() {
    if (behind.isEmpty()) {
      rows.progress(Math.min(1, solved.incrementAndGet() / ((double) trainingSets * grid.size())));
    }
  }

  /** Whether the values of λ were given, so that the path stays as it is. */
  boolean isGiven() {
    return given;
  }

  /** Whether there are more columns than rows. */
  boolean isWide() {
    return rows.columns() > rows.rows();
  }

  /** The last λ over that at which a ridge term halves the coefficients; empty without one. */
  OptionalDouble shrinkage() {
    double balance = rows.onAllRows(all -> all.balance(penalty));
    return balance > 0 ? OptionalDouble.of(grid.get(size() - 1) / balance) : OptionalDouble.empty();
  }

  /** A path with one value in each of so many decades past this one's end. */
  RegularizationPath ahead(int decades) {
    double end = grid.get(size() - 1);
    return new RegularizationPath(
        task,
        IntStream.rangeClosed(1, decades).mapToObj(k -> end * Math.pow(0.1, k)).toList(),
        Optional.of(this));
  }

  /**
   * Goes on for a decade at the same spacing.
   *
   * @param flat whether the risk has all but stopped changing
   */
  void extend(boolean flat) {
    stride = task.shortcuts().stride(flat);
    if (validations.isEmpty()) {
      full.setStride(stride());
    }
    double ratio = grid.get(1) / grid.get(0);
    Stream.iterate(grid.get(size() - 1) * ratio, lambda -> lambda * ratio)
        .limit(Math.round(Math.log(0.1) / Math.log(ratio)))
        .forEach(grid::add);
  }

  /** The parts that have been held out, if any have. */
  public Optional<Folds> foldsUsed() {
    return validations.values().stream().map(Validation::folds).findFirst();
  }

  /** How many rows leave-one-out looked at, if they are a sample. */
  public OptionalInt sampled() {
    return validations.isEmpty() && singleRows.filter(SingleRows::isSample).isPresent()
        ? OptionalInt.of(rows())
        : OptionalInt.empty();
  }

  /**
   * The links at one λ: from the folds if any were held out, and else by leave-one-out if that can
   * be done.
   */
  public Optional<double[][]> heldOut(int index) {
    return validations.isEmpty()
        ? singleRows
            .filter(single -> single.obstacle().isEmpty())
            .map(single -> single.leftOut(solved(index), Optional.ofNullable(refitted.get(index))))
        : validations.values().iterator().next().heldOut(index);
  }

  @Override
  public int size() {
    return grid.size();
  }

  @Override
  public int stride() {
    return rows.rows() * rows.outputs() < SMOOTH_ROWS ? 1 : stride;
  }

  @Override
  public double lambda(int index) {
    return grid.get(index);
  }

  @Override
  public int rows() {
    return singleRows
        .map(single -> single.counts().length)
        .orElseGet(() -> (int) Math.min(Integer.MAX_VALUE, rows.rows()));
  }

  @Override
  public double[] counts() {
    return singleRows.map(SingleRows::counts).orElseGet(LambdaPath.super::counts);
  }

  @Override
  public Optional<String> influenceDoubt() {
    return penalty instanceof BlockRegularizer blocks && !blocks.hasStableTies()
        ? Optional.of("the ties of this penalty change with every row that is left out")
        : Optional.empty();
  }

  @Override
  public Optional<String> influenceObstacle() {
    return singleRows.map(SingleRows::obstacle).orElse(Optional.of("the rows are distributed"));
  }

  @Override
  public Cost cost() {
    return singleRows().cost();
  }

  @Override
  public boolean isQuadratic() {
    return singleRows.filter(SingleRows::isQuadratic).isPresent();
  }

  /** The later fits that are solved may be worked on with it, unless they have had their turn. */
  @Override
  public Optional<Influence> influence(int index) {
    int end = index > furthest ? size() : index + 1;
    furthest = Math.max(furthest, index);
    return singleRows
        .filter(single -> solved(index).solution().converged())
        .map(
            single ->
                single.at(
                    IntStream.range(index, end)
                        .filter(k -> full.known(k) != null && !failed(k))
                        .mapToObj(this::solved)
                        .toList()));
  }

  @Override
  public Optional<Influence> refit(int index, Influence influence, int[] wanted) {
    Optional<Influence> found = singleRows().refit(solved(index), influence, wanted);
    found.ifPresent(mended -> refitted.put(index, mended));
    return found;
  }

  @Override
  public int thinColumns(int index) {
    return singleRows().thinColumns(solved(index));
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
    return singleRows.orElseThrow(
        () ->
            new InvalidInputException(
                "This tuner scores single rows, and these are distributed. Use cv."));
  }

  @Override
  public Resampling folds() {
    return rows.resampling();
  }

  @Override
  public List<Optional<Risk>> validate(Resampling asked) {
    return validations
        .computeIfAbsent(asked, this::validation)
        .risks(grid, task.metric(), stride, this::solveAll, this::advanceProgress);
  }

  private Validation validation(Resampling dealing) {
    Folds folds = rows.folds(dealing);
    trainingSets += folds.count();
    if (defers()) {
      full.setStride(Integer.MAX_VALUE);
      trainingSets--;
      solved.set(0);
    }
    return new Validation(
        folds,
        (part, fold, start) -> {
          double[] from = start.orElseGet(() -> part.origin(penalty));
          return task.gamma().isEmpty()
              ? part.open(penalty, from, task.shortcuts())
              : task.relaxation().open(part, fold, Optional.of(dealing), from, task.gamma());
        },
        behind.map(path -> path.validations.get(dealing)));
  }
}
