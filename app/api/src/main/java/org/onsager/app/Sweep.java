package org.onsager.app;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.onsager.app.chart.FigureFile;
import org.onsager.app.curve.Computed;
import org.onsager.app.curve.Curve;
import org.onsager.app.curve.GridCurve;
import org.onsager.app.curve.Projection;
import org.onsager.app.curve.Request;
import org.onsager.app.curve.SpecGrid;
import org.onsager.app.sweep.Grid;
import org.onsager.app.sweep.Progress;
import org.onsager.core.InvalidInputException;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Solver;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Teacher;
import org.onsager.theory.ReplicaEquations;

/**
 * Describes a teacher and a student on a grid of α = M/N and λ. The student minimises Σᵢ g(aᵢᵀx,
 * yᵢ) + λ Σⱼ f(xⱼ): a sum, with no intercept and no standardisation, so λ is not on the scale of
 * {@link Fitting}. Each setter changes this object and returns it, so it belongs to one thread.
 *
 * <p>In a specification any number may be a grid, as in {@code huber:delta=0.1..3/20}. The rows
 * then have a key for it, such as {@code loss.delta}.
 */
public abstract sealed class Sweep<S extends Sweep<S>> permits Theory, Simulation {
  final Context context;
  final Request request = new Request();
  private final Map<String, SpecGrid> grids = new LinkedHashMap<>();
  private final Map<String, Consumer<Spec>> setters = new HashMap<>();
  private Progress progress = Progress.NONE;
  private Optional<Path> plot = Optional.empty();
  private Optional<String> plotted = Optional.empty();

  Sweep(Context context) {
    this.context = context;
  }

  abstract S self();

  abstract Curve curve();

  private <T extends Plugin> S given(Kind<T> kind, T plugin) {
    grids.remove(kind.name());
    request.plugins.put(kind, plugin);
    return self();
  }

  private S named(Kind<?> kind, Spec spec) {
    return named(kind, spec, each -> request.plugins.put(kind, context.create(kind, each)));
  }

  private S named(Kind<?> kind, Spec spec, Consumer<Spec> setter) {
    SpecGrid grid = SpecGrid.of(kind, spec, context);
    setter.accept(grid.first());
    grids.put(kind.name(), grid);
    setters.put(kind.name(), setter);
    return self();
  }

  /** By default squared. */
  public S loss(Loss loss) {
    return given(Loss.KIND, loss);
  }

  /** The loss by name, such as {@code huber:delta=2}. */
  public S loss(Spec loss) {
    return named(Loss.KIND, loss);
  }

  /** By default ridge. */
  public S penalty(Regularizer penalty) {
    return given(Regularizer.KIND, penalty);
  }

  /** The penalty by name, such as {@code lasso}. */
  public S penalty(Spec penalty) {
    return named(Regularizer.KIND, penalty);
  }

  /** The law of the matrix; by default gaussian. */
  public S ensemble(Ensemble ensemble) {
    return given(Ensemble.KIND, ensemble);
  }

  /** The ensemble of random matrices, by name. */
  public S ensemble(Spec ensemble) {
    return named(Ensemble.KIND, ensemble);
  }

  /** How labels arise; by default linear, sign or poisson, as the loss's labels require. */
  public S teacher(Teacher teacher) {
    return given(Teacher.KIND, teacher);
  }

  /** The teacher that makes the labels, by name. */
  public S teacher(Spec teacher) {
    return named(Teacher.KIND, teacher);
  }

  /** The law of the signal's entries; by default gaussian. */
  public S prior(Prior prior) {
    return given(Prior.KIND, prior);
  }

  /** The prior of the true coefficients, by name. */
  public S prior(Spec prior) {
    return named(Prior.KIND, prior);
  }

  /** Samples per unknown. It is required, unless the ensemble fixes it. */
  public S alpha(Grid alpha) {
    request.alpha = alpha;
    return self();
  }

  /** One value of α, the rows per column. */
  public S alpha(double alpha) {
    return alpha(Grid.of(alpha));
  }

  /** The strengths of the penalty to visit. */
  public S lambda(Grid lambda) {
    request.lambda = lambda;
    return self();
  }

  /** One strength of the penalty. */
  public S lambda(double lambda) {
    return lambda(Grid.of(lambda));
  }

  /** At each α, the λ of least predicted error. This is the default. */
  public S bestLambda() {
    request.lambda = null;
    return self();
  }

  /** The limit λ → 0⁺: the least-norm interpolator, basis pursuit, the maximum margin. */
  public S vanishingLambda() {
    return lambda(ReplicaEquations.VANISHING);
  }

  /** The posterior mean under the true prior and teacher, in place of a loss, a penalty and λ. */
  public S bayes() {
    request.bayes = true;
    return self();
  }

  /** Adds the fixed point's own numbers to the rows: what each proximal map is given. */
  public S fields() {
    request.fields = true;
    return self();
  }

  /** By default auto, and gvamp for a trace. In theory it matters for a trace only. */
  public S solver(Spec solver) {
    if (context.catalogue().has(Solver.KIND, solver.name())) {
      return named(Solver.KIND, solver, each -> request.solver = each);
    }
    grids.remove("solver");
    request.solver = solver;
    return self();
  }

  /** The solver that is run, or whose iterations are traced. */
  public S solver(Solver solver) {
    return solver(solver.spec());
  }

  /** Asks for a row for each of the solver's first 30 iterations. */
  public S trace() {
    request.trace = true;
    return self();
  }

  /** Changes the length of the {@link #trace}, or stops a {@link #filter} there. */
  public S iterations(int iterations) {
    return iterations(Grid.of(iterations));
  }

  /** The times at which to stop a {@link #filter}. Values between the ends are rounded. */
  public S iterations(Grid iterations) {
    request.iterations = iterations;
    request.bestIterations = false;
    return self();
  }

  /**
   * At each α, stops a {@link #filter} where the expected test error is least. The exact curve
   * chooses if there is one. Otherwise a simulation chooses on trials that it does not report.
   */
  public S bestIterations() {
    request.iterations = null;
    request.bestIterations = true;
    return self();
  }

  /**
   * Estimates g(AᵀA)Aᵀy, in place of a penalty. A simulation may iterate on any smooth loss. An
   * iterative filter needs {@link #iterations}, and a direct one {@link #lambda}.
   */
  public S filter(SpectralFilter filter) {
    return given(SpectralFilter.KIND, filter);
  }

  /** A spectral filter by name, in place of a penalty. */
  public S filter(Spec filter) {
    return named(SpectralFilter.KIND, filter);
  }

  /**
   * Also draws the results in an .svg, .pdf or .png file, which is checked before the work starts.
   */
  public S plot(Path file) {
    plot = Optional.of(file);
    return self();
  }

  /** What the {@link #plot} shows; by default the mse. */
  public S plotted(Observable observable) {
    return plotted(observable.toString());
  }

  /** Any numeric key of the rows, such as rateBound. */
  public S plotted(String key) {
    plotted = Optional.of(key);
    return self();
  }

  /** Hears of each finished point. */
  public S onProgress(Progress progress) {
    this.progress = progress;
    return self();
  }

  /**
   * Computes every point. One without an answer is a row that says so, and no exception.
   *
   * @throws InvalidInputException if the description is incomplete or contradicts itself
   */
  public SweepResult run() {
    if (plot.isEmpty() && plotted.isPresent()) {
      throw new InvalidInputException("'y' chooses what a plot shows. Add 'plot', with a file.");
    }
    Optional<FigureFile> file = plot.map(path -> FigureFile.checked(path, List.of()));
    Curve curve =
        GridCurve.of(
                grids,
                choice -> {
                  choice.forEach(
                      (flag, spec) -> Objects.requireNonNull(setters.get(flag)).accept(spec));
                  return List.of(curve());
                })
            .get(0);
    Projection projection = Projection.of(Optional.empty(), plotted, List.of(curve.outline()));
    Computed computed = Computed.of(curve, progress);
    file.ifPresent(target -> target.write(projection.figure(computed)));
    return new SweepResult(
        curve.outline().columns(), computed.rows(), computed.notices(), computed.failure());
  }
}
