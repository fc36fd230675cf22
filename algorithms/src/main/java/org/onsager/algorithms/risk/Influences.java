package org.onsager.algorithms.risk;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;
import org.onsager.core.validation.Influence;

/** The {@link Influence} of each row at optima along a path, for a differentiable loss. */
public final class Influences {
  private final Problem problem;
  private final Matrix matrix;
  private final LinearAlgebra algebra;
  private final ColumnForms byColumns;
  private final RowForms byRows;

  public Influences(Problem problem, LinearAlgebra algebra) {
    this.problem = problem;
    this.matrix = problem.design().toMatrix(algebra);
    this.algebra = algebra;
    this.byColumns = new ColumnForms(matrix, algebra);
    this.byRows = new RowForms(matrix, algebra);
  }

  /**
   * At each of several optima, for these values of λ. Neighbours on a path cost less together than
   * in turn.
   */
  public List<Influence> at(double[] lambdas, double[][] optima) {
    double[][] products = matrix.timesEach(optima, algebra);
    List<Influence> unweighted =
        IntStream.range(0, lambdas.length)
            .mapToObj(
                k -> at(lambdas[k], optima[k], Vectors.plus(products[k], 1, problem.offsets())))
            .toList();
    byColumns.settle();
    return unweighted.stream()
        .map(each -> each.withReaches(Vectors.product(problem.weights(), each.reaches())))
        .toList();
  }

  /** With aᵢᵀH⁻¹aᵢ in place of the reaches, which may have yet to be settled. */
  private Influence at(double lambda, double[] coefficients, double[] links) {
    Problem.RowDerivatives local = problem.derivativesAt(links);
    double[] slopes = local.slopes();
    double[] curvatures = local.curvatures();
    PenaltyCurvature penalty =
        PenaltyCurvature.of(problem, matrix, lambda, coefficients, slopes, algebra);
    int[] free = penalty.free();
    double[] rowWeights = Vectors.product(problem.weights(), curvatures);
    if (penalty.diagonal().isEmpty()) {
      Matrix columns = matrix.selectColumns(free);
      Cholesky factor =
          penalty.factorWith(columns.gram(rowWeights, algebra), ColumnForms.RIDGE, algebra);
      return new Influence(links, slopes, curvatures, factor.inverseForms(columns));
    }
    double[] bends = penalty.diagonal().get();
    long straight = Arrays.stream(free).filter(j -> bends[j] == 0).count();
    double[] forms =
        matrix
            .selectColumns(free)
            .arrowhead()
            .filter(shape -> shape.borderWidth() < links.length)
            .map(
                shape ->
                    shape
                        .gram(rowWeights, algebra)
                        .factor(ColumnForms.RIDGE)
                        .match(Vectors.select(bends, free))
                        .inverseForms())
            .orElseGet(
                () ->
                    free.length > Math.max(200, links.length) && straight < links.length
                        ? byRows.of(rowWeights, bends)
                        : byColumns.of(free, rowWeights, bends));
    return new Influence(links, slopes, curvatures, forms);
  }
}
