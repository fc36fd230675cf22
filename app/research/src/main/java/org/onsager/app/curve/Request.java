package org.onsager.app.curve;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.passing.BayesPassing;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Teacher;
import org.onsager.theory.ReplicaEquations;

/**
 * What a user has said of a teacher–student sweep so far, in code, flags or a file. {@link #study}
 * supplies the rest and checks the whole.
 */
public final class Request {
  private static final int USUAL_ITERATIONS = 30;

  /**
   * The kinds of plugin that make the teacher and the student. Their names are those of flags and
   * keys.
   */
  public static final List<Kind<?>> KINDS =
      List.of(
          Loss.KIND,
          Regularizer.KIND,
          SpectralFilter.KIND,
          Ensemble.KIND,
          Teacher.KIND,
          Prior.KIND);

  /** Those that are chosen. A filter takes the place of the penalty and the solver. */
  public final Map<Kind<?>, Plugin> plugins = new HashMap<>();

  public @Nullable Grid alpha;

  /** Null for the best at each α. */
  public @Nullable Grid lambda;

  public @Nullable Spec solver;

  /** The length of a trace, or a filter's stopping times. */
  public @Nullable Grid iterations;

  /** Whether a filter stops where the test error is least, in place of {@link #iterations}. */
  public boolean bestIterations;

  public boolean trace;

  /** Whether the posterior mean takes the place of the loss, the penalty and λ. */
  public boolean bayes;

  /** Whether to report the fixed point's own numbers. */
  public boolean fields;

  /** Whether a simulation measures GVAMP's rate. */
  public boolean rate;

  public <T extends Plugin> Optional<T> find(Kind<T> kind) {
    return Optional.ofNullable(plugins.get(kind)).map(kind.type()::cast);
  }

  public boolean has(Kind<?> kind) {
    return find(kind).isPresent();
  }

  Setting setting(Context context) {
    if (bayes
        && (has(Loss.KIND)
            || has(Regularizer.KIND)
            || lambda != null
            || has(SpectralFilter.KIND))) {
      throw new InvalidInputException(
          "The estimator 'bayes' uses the true prior and teacher. Leave out 'loss', 'penalty',"
              + " 'lambda' and 'filter'.");
    }
    Loss loss = orUsual(Loss.KIND, "squared", context);
    return new Setting(
        loss,
        orUsual(Regularizer.KIND, "ridge", context),
        orUsual(Ensemble.KIND, "gaussian", context),
        find(Teacher.KIND).orElseGet(() -> context.create(Teacher.KIND, usualTeacher(loss))),
        orUsual(Prior.KIND, "gaussian", context));
  }

  private static String usualTeacher(Loss loss) {
    return switch (loss.labels()) {
      case REAL -> "linear";
      case BINARY -> "sign";
      case NON_NEGATIVE -> "poisson";
      case POSITIVE, PROPORTION ->
          throw InvalidInputException.of(
              "No built-in teacher suits the loss '%s', whose labels must be %s. Choose another"
                  + " loss, or name a plugin's teacher.",
              loss.spec(), loss.labels().description());
    };
  }

  private <T extends Plugin> T orUsual(Kind<T> kind, String usual, Context context) {
    return find(kind).orElseGet(() -> context.create(kind, usual));
  }

  Optional<Grid> lambdas() {
    if (lambda == null) {
      return Optional.empty();
    }
    double least = Collections.min(lambda.values());
    if (least < 0) {
      throw InvalidInputException.of("'lambda' must be 0 or more, not %s.", Numbers.exact(least));
    }
    return Optional.of(lambda);
  }

  Study study(Context context) {
    Setting setting = setting(context);
    requireFilterForBest();
    if (iterations != null && !trace) {
      throw new InvalidInputException(
          "'iterations' is the length of a trace, or the times of a filter. Add 'trace' or"
              + " 'filter', or leave it out.");
    }
    if (trace && hasLimit()) {
      throw new InvalidInputException(
          "An iteration needs a lambda, and 0+ is a limit. With 'trace', give a small one.");
    }
    return new Study(
        setting,
        alphas(setting.ensemble()),
        lambdas(),
        bayes ? bayesSolver(setting) : solver == null ? Spec.of(trace ? "gvamp" : "auto") : solver,
        trace ? OptionalInt.of(traceLength()) : OptionalInt.empty(),
        bayes,
        fields);
  }

  private void requireFilterForBest() {
    if (bestIterations && (trace || !has(SpectralFilter.KIND))) {
      throw new InvalidInputException(
          "The best 'iterations' is the time at which to stop a filter. It needs 'filter', and no"
              + " 'trace'.");
    }
  }

  private boolean hasLimit() {
    return lambda != null && lambda.values().contains(ReplicaEquations.VANISHING);
  }

  private Spec bayesSolver(Setting setting) {
    boolean normal = BayesPassing.normalNoise(setting.teacher()).isPresent();
    if (solver != null
        && !(Set.of("auto", "gvamp").contains(solver.toString())
            || (normal && solver.toString().equals("vamp")))) {
      throw InvalidInputException.of(
          "The estimator 'bayes' runs gvamp, which under normal noise is vamp. It cannot run '%s'"
              + " here; leave out 'solver'.",
          solver);
    }
    return Spec.of("gvamp");
  }

  private int traceLength() {
    if (iterations == null) {
      return USUAL_ITERATIONS;
    }
    if (iterations.size() > 1) {
      throw new InvalidInputException(
          "With 'trace', 'iterations' is its length: one number, not a grid.");
    }
    return Checkpoints.whole(iterations.values(), "iterations", Grid.LIMIT).get(0).intValue();
  }

  FilterStudy filterStudy(Context context) {
    SpectralFilter chosen = find(SpectralFilter.KIND).orElseThrow();
    if (has(Regularizer.KIND) || solver != null) {
      throw new InvalidInputException(
          "A filter works in place of a penalty and a solver. Leave out 'penalty' and 'solver'.");
    }
    requireFilterForBest();
    if (fields || rate || hasLimit()) {
      throw new InvalidInputException(
          "'fields', 'rate' and the lambda 0+ belong to a loss and a penalty. Leave them out with"
              + " 'filter'.");
    }
    if (trace && chosen instanceof DirectFilter) {
      throw InvalidInputException.of(
          "The filter '%s' does not iterate, so it has no 'trace'. Give it a grid of 'lambda'.",
          chosen.spec());
    }
    Optional<Grid> times =
        trace
            ? Optional.of(
                Grid.of(IntStream.rangeClosed(1, traceLength()).asDoubleStream().toArray()))
            : Optional.ofNullable(bestIterations ? Grid.of(1) : iterations);
    Setting setting = setting(context);
    return new FilterStudy(
        setting,
        alphas(setting.ensemble()),
        chosen,
        Checkpoints.of(chosen, times, Optional.ofNullable(lambda)),
        bestIterations);
  }

  private Grid alphas(Ensemble chosen) {
    if (alpha == null) {
      return Grid.of(
          chosen
              .fixedAlpha()
              .orElseThrow(
                  () ->
                      new InvalidInputException(
                          "'alpha', the number of samples per unknown, is missing. Give a grid"
                              + " such as 2 or 0.1..3/30.")));
    }
    double least = Collections.min(alpha.values());
    if (least <= 0) {
      throw InvalidInputException.of("'alpha' must be above 0, not %s.", Numbers.exact(least));
    }
    return alpha;
  }
}
