package org.onsager.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.onsager.core.InvalidInputException;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.filter.Training;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Runner;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Spectrum;
import org.onsager.core.teacher.Teacher;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

/**
 * A sound fixture of each kind passes, and each fault in it breaks the law that is meant for it.
 */
final class FaultsTest {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();

  private interface Fixture extends Plugin {
    @Override
    default Spec spec() {
      return Spec.of("fixture");
    }
  }

  private static List<String> broken(List<Law> laws) {
    return laws.stream().flatMap(law -> law.check(1).stream()).map(Violation::law).toList();
  }

  private static <T extends Plugin> List<String> broken(Kind<T> kind, T plugin) {
    return broken(
        Laws.of(
            plugin, new Context(new Catalogue(List.of(LawsTest.provider(kind, plugin))), ALGEBRA)));
  }

  private record NormalPrior(double weight, ToDoubleFunction<RandomGenerator> entry)
      implements Prior, Fixture {
    @Override
    public List<Component> components() {
      return List.of(new Component(weight, 0, 1));
    }

    @Override
    public double[] draw(int size, RandomGenerator random) {
      return Vectors.of(size, j -> entry.applyAsDouble(random));
    }
  }

  @Test
  void priors() {
    assertThat(broken(Prior.KIND, new NormalPrior(1, RandomGenerator::nextGaussian))).isEmpty();
    for (Prior faulty :
        List.of(
            new NormalPrior(0.9, RandomGenerator::nextGaussian),
            new NormalPrior(1, random -> 1.1 * random.nextGaussian()),
            new NormalPrior(1, random -> random.nextBoolean() ? 1 : -1))) {
      assertThat(broken(Prior.KIND, faulty)).containsExactly("draws follow the components");
    }
    RandomGenerator own = new SplittableRandom(0);
    assertThat(broken(Prior.KIND, new NormalPrior(1, random -> own.nextGaussian())))
        .contains("repeatable");
  }

  /** Declares coin tosses that ignore the truth. */
  private record CoinTeacher(double chance, ToDoubleBiFunction<Double, RandomGenerator> label)
      implements Teacher, Fixture {
    private record Side(double label, double chance) implements Outcome {
      @Override
      public Evidence given(double mean, double variance) {
        return new Evidence(chance, mean, variance);
      }
    }

    @Override
    public LabelDomain labels() {
      return LabelDomain.BINARY;
    }

    @Override
    public double draw(double truth, RandomGenerator random) {
      return label.applyAsDouble(truth, random);
    }

    @Override
    public List<Outcome> outcomes(double variance) {
      return List.of(new Side(-1, chance), new Side(1, chance));
    }
  }

  @Test
  void teachers() {
    assertThat(
            broken(
                Teacher.KIND, new CoinTeacher(0.5, (z, random) -> random.nextBoolean() ? 1 : -1)))
        .isEmpty();
    assertThat(
            broken(
                Teacher.KIND, new CoinTeacher(0.499, (z, random) -> random.nextBoolean() ? 1 : -1)))
        .containsExactly("total probability");
    assertThat(
            broken(
                Teacher.KIND,
                new CoinTeacher(0.5, (z, random) -> Math.signum(z + 5 * random.nextGaussian()))))
        .containsExactly("draws follow the outcomes");
    assertThat(broken(Teacher.KIND, new CoinTeacher(0.5, (z, random) -> random.nextInt(2))))
        .contains("labels in the domain");
  }

  /** Declares a flat spectrum, and draws a diagonal matrix. */
  private record Diagonal(IntToDoubleFunction eigenvalue, boolean isRotationallyInvariant)
      implements Ensemble, Fixture {
    @Override
    public Spectrum spectrum(double alpha) {
      return Spectrum.ofAtoms(alpha, 1);
    }

    @Override
    public Matrix drawMatrix(int rows, int columns, RandomGenerator random, LinearAlgebra algebra) {
      double[][] entries = new double[columns][];
      Arrays.setAll(
          entries, j -> Vectors.of(rows, i -> i == j ? Math.sqrt(eigenvalue.applyAsDouble(j)) : 0));
      return DenseMatrix.wrapColumns(rows, entries);
    }
  }

  @Test
  void ensembles() {
    assertThat(broken(Ensemble.KIND, new Diagonal(k -> 1, false))).isEmpty();
    assertThat(broken(Ensemble.KIND, new Diagonal(k -> 1.1, false)))
        .containsExactly("matrices follow the spectrum");
    assertThat(broken(Ensemble.KIND, new Diagonal(k -> 0.5 + k % 2, false)))
        .containsExactly("matrices follow the spectrum");
    assertThat(broken(Ensemble.KIND, new Diagonal(k -> 1, true)))
        .containsExactly("rotational invariance");
  }

  /** Proximal gradient descent, which obeys the control that it is left with. */
  private record Descent(
      UnaryOperator<Control> distort, UnaryOperator<Candidate> report, boolean refuses)
      implements Solver, Fixture {
    @Override
    public Suitability suitability(Problem problem) {
      return problem.loss().curvature().isConstant()
          ? Suitability.CAPABLE
          : Suitability.refused("it needs a quadratic loss");
    }

    @Override
    public Session open(Problem problem, Control control) {
      if (refuses && !suitability(problem).accepts()) {
        throw new InvalidInputException("Refused.");
      }
      return lambda -> descend(problem, lambda, distort.apply(control));
    }

    private Solution descend(Problem problem, double lambda, Control control) {
      Optimality optimality = new Optimality(problem, ALGEBRA);
      double[] x = problem.start();
      for (int t = 0; ; t++) {
        Candidate point = optimality.judge(lambda, x, new double[0]);
        Optional<Solution.Status> status = control.verdict(t, x, point.optimality(), 2000);
        if (status.isPresent()) {
          return new Solution(status.get(), report.apply(point), t, spec());
        }
        double[] moved = Vectors.plus(x, -0.07, problem.gradient(point.duals(), ALGEBRA));
        x = Vectors.of(x.length, j -> problem.penalty().prox(j, moved[j], 0.07 * lambda));
      }
    }
  }

  @Test
  void solvers() {
    assertThat(broken(Solver.KIND, new Descent(c -> c, p -> p, true))).isEmpty();
    assertThat(
            broken(
                Solver.KIND,
                new Descent(
                    c -> c.withTolerance(1e-3),
                    p -> new Candidate(p.coefficients(), p.duals(), p.objective(), 0),
                    true)))
        .containsExactly("convergence is true");
    assertThat(
            broken(
                Solver.KIND,
                new Descent(
                    c -> c,
                    p ->
                        new Candidate(
                            p.coefficients(), p.duals(), p.objective() / 2, p.optimality()),
                    true)))
        .containsExactly("convergence is true");
    assertThat(broken(Solver.KIND, new Descent(c -> c.withMaxIterations(1), p -> p, true)))
        .containsExactly("solves something");
    assertThat(broken(Solver.KIND, new Descent(c -> c.withMaxIterations(2000), p -> p, true)))
        .containsExactly("iteration limit");
    assertThat(
            broken(
                Solver.KIND,
                new Descent(c -> c.withListener(Control.DEFAULT.listener()), p -> p, true)))
        .containsExactly("cancellation");
    assertThat(broken(Solver.KIND, new Descent(c -> c, p -> p, false))).containsExactly("refusal");
  }

  /** Stops at the least of some error, and counts stages from the given one. */
  private record Least(Function<Training.Errors, Risk> error, int first, boolean alwaysSettled)
      implements StoppingRule, Fixture {
    @Override
    public Stop choose(Training training) {
      List<Risk> risks =
          Stream.generate(training.validate(new Resampling.Folds(5)))
              .limit(training.lastStage() + 1L)
              .map(error)
              .toList();
      Risk least = Collections.min(risks, Comparator.comparingDouble(Risk::value));
      int stage = risks.indexOf(least);
      return new Stop(
          first + stage, alwaysSettled || stage < training.lastStage(), Optional.of(least), "");
    }
  }

  @Test
  void stoppingRules() {
    Function<Training.Errors, Risk> heldOut = errors -> errors.heldOut().orElseThrow();
    assertThat(broken(StoppingRule.KIND, new Least(heldOut, 0, false))).isEmpty();
    assertThat(broken(StoppingRule.KIND, new Least(heldOut, 1, false))).contains("stage in range");
    assertThat(broken(StoppingRule.KIND, new Least(heldOut, 0, true)))
        .containsExactly("estimated risk");
    assertThat(broken(StoppingRule.KIND, new Least(Training.Errors::training, 0, false)))
        .containsExactly("decides something", "estimated risk");
  }

  private record Estimates(Function<LambdaPath, List<Optional<Risk>>> risks, boolean once)
      implements Tuner, Fixture {
    @Override
    public Supplier<Assessment> open(LambdaPath path) {
      List<Optional<Risk>> first = risks.apply(path);
      return () -> new Assessment(this, once ? first : risks.apply(path), "");
    }
  }

  @Test
  void tuners() {
    Function<LambdaPath, List<Optional<Risk>>> split =
        path -> path.validate(new Resampling.Holdout(0.2));
    assertThat(broken(Tuner.KIND, new Estimates(split, false))).isEmpty();
    assertThat(broken(Tuner.KIND, new Estimates(split, true)))
        .containsExactly("one risk for each lambda");
    Function<LambdaPath, List<Optional<Risk>>> inSample =
        path ->
            path.influenceObstacle().isPresent()
                ? split.apply(path)
                : IntStream.range(0, path.size())
                    .mapToObj(k -> path.influence(k).map(fit -> path.score(fit.links())))
                    .toList();
    assertThat(broken(Tuner.KIND, new Estimates(inSample, false)))
        .containsExactly("estimates the test error");
  }

  /** The portable back end, but for one method that then does something more. */
  private static List<String> brokenBy(String name, BiConsumer<Object[], Object> afterwards) {
    return broken(
        Laws.ofLinearAlgebra(
            (LinearAlgebra)
                Proxy.newProxyInstance(
                    LinearAlgebra.class.getClassLoader(),
                    new Class<?>[] {LinearAlgebra.class},
                    (proxy, method, arguments) -> {
                      Object result = method.invoke(ALGEBRA, arguments);
                      if (method.getName().equals(name)) {
                        afterwards.accept(arguments, result);
                      }
                      return result;
                    })));
  }

  @Test
  void backEnds() {
    assertThat(brokenBy("rowGram", (arguments, result) -> ((double[][]) result)[0][0] *= 1 + 1e-7))
        .containsExactly("matrix products");
    assertThat(brokenBy("cholesky", (arguments, result) -> ((double[][]) arguments[0])[0][0] = 1))
        .containsExactly("cholesky");
    assertThat(
            brokenBy(
                "symmetricProduct", (arguments, result) -> ((double[][]) result)[0][0] += 1e-5))
        .contains("symmetric product");
    assertThat(brokenBy("squaredDistances", (arguments, result) -> ((double[]) result)[0] += 1e-5))
        .contains("squared distances");
    assertThat(
            brokenBy(
                "eigensystem",
                (arguments, result) ->
                    Collections.reverse(Arrays.asList(((Eigensystem) result).vectors()))))
        .containsExactly("eigensystem");
  }

  private record Careless(boolean swallows, boolean reverses) implements Runner {
    @Override
    public <R extends Serializable> void run(
        List<? extends Task<R>> tasks, Context context, Receiver<R> receiver) {
      for (int k = 0; k < tasks.size(); k++) {
        R result;
        try {
          result = tasks.get(k).run(context);
        } catch (InvalidInputException e) {
          if (swallows) {
            return;
          }
          throw e;
        }
        receiver.accept(reverses ? tasks.size() - 1 - k : k, result);
      }
    }
  }

  @Test
  void runners() {
    Context context = new Context(new Catalogue(List.of()), ALGEBRA);
    assertThat(broken(Laws.ofRunner(new Careless(false, false), context))).isEmpty();
    assertThat(broken(Laws.ofRunner(new Careless(true, false), context)))
        .containsExactly("a task's failure is passed on");
    assertThat(broken(Laws.ofRunner(new Careless(false, true), context)))
        .containsExactly("each result once, at its index");
  }
}
