package org.onsager.algorithms.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Regularizer;
import org.onsager.core.function.SmoothRegularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Operator;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

class SolverContractTest {
  private static final Samples DATA = Fixtures.synthetic(80, 10, 1, 5);

  static Stream<String> solvers() {
    return Stream.of(
        "auto",
        "newton",
        "coordinate-descent",
        "augmented-lagrangian",
        "gradient-descent",
        "fista",
        "vamp",
        "gvamp");
  }

  private static Problem lasso() {
    return Fixtures.estimator("squared", "lasso", "auto").problem(DATA);
  }

  @ParameterizedTest
  @MethodSource("solvers")
  void theAnswerDoesNotDependOnUnits(String solver) {
    double[] expected =
        Fixtures.estimator("squared", "lasso", "newton")
            .withStandardization(false)
            .fit(DATA, 0.1)
            .model()
            .coefficients();
    for (double unit : new double[] {1e-12, 1e9}) {
      double[] columnUnits = Vectors.of(10, j -> Math.pow(10, 2 * j - 9));
      Samples rescaled =
          Samples.of(
              DATA.features().standardized(new double[10], columnUnits, Fixtures.ALGEBRA),
              Vectors.scaled(unit, DATA.labels()));
      double[] found =
          Fixtures.estimator("squared", "lasso", solver)
              .withStandardization(false)
              .withPenaltyFactors(Vectors.of(10, j -> 1 / columnUnits[j]))
              .fit(rescaled, 0.1 * unit)
              .model()
              .coefficients();
      assertThat(Vectors.of(10, j -> found[j] / columnUnits[j] / unit))
          .containsExactly(expected, within(1e-6));
    }
  }

  @Test
  void theMeasureDoesNotDependOnUnits() {
    for (String loss : List.of("squared", "absolute")) {
      double[] residuals =
          DoubleStream.of(1, 1e-9, 1e9)
              .map(
                  unit -> {
                    Problem problem =
                        Problem.of(
                            DATA.features(),
                            Vectors.scaled(unit, DATA.labels()),
                            Fixtures.loss(loss),
                            Fixtures.penalty("none"));
                    return new Optimality(problem, Fixtures.ALGEBRA)
                        .judge(0, Vectors.filled(10, 0.1 * unit), Vectors.filled(80, 0.5))
                        .optimality();
                  })
              .toArray();
      assertThat(residuals[0]).isGreaterThan(0.1);
      assertThat(residuals).containsExactly(Vectors.filled(3, residuals[0]), within(1e-9));
    }
  }

  @ParameterizedTest
  @MethodSource("solvers")
  void aSessionGivesTheSameAnswersAsSeparateSolves(String solver) {
    Solver.Session session = Fixtures.solver(solver).open(lasso(), Control.DEFAULT);
    for (double lambda : new double[] {5, 0.3, 0.01, 0, 0.2}) {
      assertThat(session.solve(lambda).optimum().coefficients())
          .containsExactly(
              Fixtures.solver("newton")
                  .solve(lasso(), lambda, Control.DEFAULT)
                  .optimum()
                  .coefficients(),
              within(1e-6));
    }
  }

  @ParameterizedTest
  @MethodSource("solvers")
  void aListenerCanCancel(String solver) {
    Problem problem =
        Fixtures.estimator("squared", "lasso", "auto").problem(Fixtures.synthetic(100, 400, 1, 6));
    Solution solution =
        Fixtures.solver(solver)
            .solve(problem, 0.003, Control.DEFAULT.withListener((iteration, x, residual) -> false));
    assertThat(solution.status()).isEqualTo(Solution.Status.CANCELLED);
    assertThatThrownBy(solution::optimum).isInstanceOf(NoAnswerException.class);
  }

  @Test
  void aRefusalNamesWhatIsMissing() {
    Problem problem = Fixtures.estimator("absolute", "lasso", "auto").problem(DATA);
    assertThatThrownBy(() -> Fixtures.solver("newton").solve(problem, 1, Control.DEFAULT))
        .hasMessageContaining("differentiable loss");
    assertThatThrownBy(() -> Fixtures.solver("vamp").solve(problem, 1, Control.DEFAULT))
        .hasMessageContaining("quadratic loss");
  }

  @Test
  void thePlainIterationFailsOnRealDataWhereTheSafeguardConverges() {
    Samples wdbc = Fixtures.labelledFor(Fixtures.loss("hinge"), Fixtures.data("wdbc.csv"));
    assertThat(
            Fixtures.estimator("hinge", "lasso", "gvamp:safeguard=false")
                .fit(wdbc, 0.03)
                .solution()
                .converged())
        .isFalse();
    assertThat(
            Fixtures.estimator("hinge", "lasso", "gvamp")
                .fit(wdbc, 0.03)
                .solution()
                .optimum()
                .objective())
        .isCloseTo(
            Fixtures.estimator("hinge", "lasso", "auto")
                .fit(wdbc, 0.03)
                .solution()
                .optimum()
                .objective(),
            within(1e-7));
  }

  @Test
  void anOperatorKnownOnlyByItsProductsIsSolved() {
    Matrix matrix = DATA.features();
    Operator opaque =
        new Operator() {
          @Override
          public int rows() {
            return matrix.rows();
          }

          @Override
          public int columns() {
            return matrix.columns();
          }

          @Override
          public double[] times(double[] x, LinearAlgebra algebra) {
            return matrix.times(x, algebra);
          }

          @Override
          public double[] transposeTimes(double[] r, LinearAlgebra algebra) {
            return matrix.transposeTimes(r, algebra);
          }
        };
    for (String loss : List.of("huber", "absolute")) {
      Function<Operator, double[]> solve =
          design ->
              Fixtures.solver("auto")
                  .solve(
                      Problem.of(
                          design,
                          DATA.labels(),
                          Fixtures.loss(loss),
                          Fixtures.penalty("elastic-net")),
                      3,
                      Control.DEFAULT)
                  .optimum()
                  .coefficients();
      assertThat(solve.apply(opaque)).containsExactly(solve.apply(matrix), within(1e-6));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "newton", "coordinate-descent", "fista", "gvamp"})
  void aSmoothPenaltyWithoutPiecesIsSolved(String solver) {
    Regularizer quartic =
        new SmoothRegularizer() {
          @Override
          public double value(double x) {
            return x * x * x * x / 4;
          }

          @Override
          public double first(double x) {
            return x * x * x;
          }

          @Override
          public double second(double x) {
            return 3 * x * x;
          }

          @Override
          public Spec spec() {
            return Spec.of("quartic");
          }
        };
    Problem problem = Problem.of(DATA.features(), DATA.labels(), Fixtures.loss("squared"), quartic);
    double[] x =
        Fixtures.solver(solver).solve(problem, 20, Control.DEFAULT).optimum().coefficients();
    double[] misfit = Vectors.plus(DATA.labels(), -1, DATA.features().times(x, Fixtures.ALGEBRA));
    assertThat(DATA.features().transposeTimes(misfit, Fixtures.ALGEBRA))
        .containsExactly(Vectors.of(10, j -> 20 * Math.pow(x[j], 3)), within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"squared", "logistic", "hinge", "quantile:level=0.3"})
  void wideRidgeInTheRowSpaceEqualsTheFullProblem(String loss) {
    Samples wide =
        Fixtures.labelledFor(Fixtures.loss(loss), Fixtures.synthetic(25, 130, 0.6, 8))
            .withWeights(Vectors.of(25, i -> 1 + i % 2));
    Function<String, Fit> fit =
        solver ->
            Fixtures.estimator(loss, "ridge", solver)
                .withPenaltyFactors(Vectors.of(130, j -> j == 4 ? 0 : 1 + j % 3))
                .fit(wide, 0.5);
    assertThat(fit.apply("auto").solution().solver().name()).isEqualTo("row-space");
    assertThat(fit.apply("auto").model().coefficients())
        .containsExactly(fit.apply("augmented-lagrangian").model().coefficients(), within(1e-6));
  }

  @Test
  void aTinyLambdaOnWideDataKeepsNoMoreColumnsThanRows() {
    Fit fit =
        Fixtures.estimator("squared", "lasso", "newton")
            .fit(Fixtures.synthetic(30, 2500, 1, 9), 1e-6);
    assertThat(fit.model().nonzeros()).isEqualTo(29);
  }

  @Test
  void aLargeSparseSupportIsSolvedOnTheColumns() {
    Samples sparse =
        Fixtures.labelledFor(Fixtures.loss("logistic"), Fixtures.synthetic(900, 1500, 0.01, 7));
    Fit fit = Fixtures.estimator("logistic", "elastic-net:l1-ratio=0.1", "auto").fit(sparse, 0.02);
    assertThat(fit.model().nonzeros()).isGreaterThan(600);
    assertThat(fit.solution().optimum().objective())
        .isCloseTo(
            Fixtures.estimator("logistic", "elastic-net:l1-ratio=0.1", "fista")
                .fit(sparse, 0.02)
                .solution()
                .optimum()
                .objective(),
            within(1e-10));
  }

  /** A solver that claims to suit everything, and must never be opened. */
  private record Boastful(Set<Capability> capabilities) implements Solver {
    @Override
    public Suitability suitability(Problem problem) {
      return Suitability.PREFERRED;
    }

    @Override
    public Session open(Problem problem, Control control) {
      throw new AssertionError("It was handed a problem that it cannot take.");
    }

    @Override
    public Spec spec() {
      return Spec.of("a-boast");
    }
  }

  @Test
  void aSolverIsNeverHandedWhatItDoesNotDeclare() {
    Solver boastful = new Boastful(Set.of(Capability.NON_QUADRATIC_LOSS));
    Estimator estimator =
        new Estimator(
            Fixtures.loss("absolute"), Fixtures.penalty("lasso"), boastful, Fixtures.ALGEBRA);
    Problem problem = estimator.problem(DATA);
    assertThatThrownBy(() -> estimator.fit(DATA, 0.1))
        .hasMessageContaining("'a-boast' cannot take this problem: it needs a differentiable loss");
    assertThatThrownBy(() -> boastful.solve(problem, 0.1, Control.DEFAULT))
        .isInstanceOf(InvalidInputException.class);

    List<Provider<?>> providers = new ArrayList<>(Fixtures.CONTEXT.catalogue().providers());
    providers.add(
        new Provider<>(Solver.KIND, "a-boast", "Comes first by name") {
          @Override
          public Solver create(Parameters parameters, Context context) {
            return boastful;
          }
        });
    Solver auto =
        new Context(new Catalogue(providers), Fixtures.ALGEBRA).create(Solver.KIND, "auto");
    assertThat(auto.solve(problem, 0.1, Control.DEFAULT).solver())
        .hasToString("augmented-lagrangian");
  }

  @Test
  void aSolverThatDeclaresNothingHasOnlyTheFirstCapabilities() {
    Solver silent =
        new Solver() {
          @Override
          public Suitability suitability(Problem problem) {
            return Suitability.CAPABLE;
          }

          @Override
          public Session open(Problem problem, Control control) {
            return Fixtures.solver("auto").open(problem, control);
          }

          @Override
          public Spec spec() {
            return Spec.of("silent");
          }
        };
    assertThat(silent.capabilities())
        .containsExactlyInAnyOrder(
            Capability.NON_QUADRATIC_LOSS,
            Capability.NON_DIFFERENTIABLE_LOSS,
            Capability.MATRIX_FREE);
    assertThat(silent.solve(lasso(), 0.1, Control.DEFAULT).converged()).isTrue();
  }
}
