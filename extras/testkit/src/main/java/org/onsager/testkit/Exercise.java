package org.onsager.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticLoss;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;

/**
 * A small, well-conditioned problem with one optimum, made of the kit's own losses and penalties.
 *
 * @param plain whether every weight and penalty factor is 1, and every offset 0
 */
record Exercise(
    Loss loss,
    Regularizer penalty,
    int rows,
    int columns,
    boolean plain,
    double lambda,
    long seed) {

  private static final PiecewiseQuadratic SQUARE = PiecewiseQuadratic.of(new Piece(1, 0, 0));
  private static final PiecewiseQuadratic SIZE =
      PiecewiseQuadratic.of(Piece.linear(-1, 0)).then(0, Piece.linear(1, 0));

  /** Each loss with each penalty: tall and plain, tall and not, and wide. */
  static List<Exercise> drawAll(RandomGenerator random) {
    List<Loss> losses =
        List.of(
            loss("squared", PiecewiseQuadraticLoss.Argument.RESIDUAL, SQUARE),
            loss(
                "squared-hinge",
                PiecewiseQuadraticLoss.Argument.MARGIN,
                PiecewiseQuadratic.of(new Piece(2, -2, 1)).then(1, Piece.ZERO)),
            loss("absolute", PiecewiseQuadraticLoss.Argument.RESIDUAL, SIZE));
    List<Exercise> all = new ArrayList<>();
    for (Loss loss : losses) {
      for (Regularizer penalty : List.of(penalty("ridge", SQUARE), penalty("lasso", SIZE))) {
        for (boolean plain : new boolean[] {true, false}) {
          all.add(
              new Exercise(
                  loss, penalty, 60, 20, plain, random.nextDouble(0.5, 2), random.nextLong()));
        }
        all.add(
            new Exercise(
                loss, penalty, 15, 60, false, random.nextDouble(0.2, 0.5), random.nextLong()));
      }
    }
    return all;
  }

  private static Loss loss(
      String name, PiecewiseQuadraticLoss.Argument argument, PiecewiseQuadratic shape) {
    return new PiecewiseQuadraticLoss(argument, shape) {
      @Override
      public Spec spec() {
        return Spec.of(name);
      }
    };
  }

  private static Regularizer penalty(String name, PiecewiseQuadratic shape) {
    return new PiecewiseQuadraticRegularizer(shape) {
      @Override
      public Spec spec() {
        return Spec.of(name);
      }
    };
  }

  /** The same problem at every call, in new arrays. */
  Problem problem() {
    RandomGenerator random = new SplittableRandom(seed);
    double[][] entries = new double[columns][];
    Arrays.setAll(
        entries, j -> Vectors.scaled(1 / Math.sqrt(columns), Vectors.gaussian(rows, random)));
    Matrix design = DenseMatrix.wrapColumns(rows, entries);
    double[] truth = design.times(Vectors.gaussian(columns, random), LinearAlgebra.portable());
    double[] noisy = Vectors.plus(truth, 0.5, Vectors.gaussian(rows, random));
    double[] labels =
        loss.labels() == LabelDomain.BINARY ? Vectors.of(rows, i -> noisy[i] > 0 ? 1 : -1) : noisy;
    if (plain) {
      return Problem.of(design, labels, loss, penalty);
    }
    return new Problem(
        design,
        labels,
        Vectors.of(rows, i -> random.nextDouble(0.5, 2)),
        Vectors.scaled(0.3, Vectors.gaussian(rows, random)),
        loss,
        new Penalty(penalty, Vectors.of(columns, j -> j == 0 ? 0 : random.nextDouble(0.5, 2))),
        new double[columns]);
  }

  @Override
  public String toString() {
    return "%s with %s%s on %s × %s at lambda %s"
        .formatted(
            loss.spec(),
            penalty.spec(),
            plain ? "" : ", weights, offsets and factors",
            rows,
            columns,
            lambda);
  }
}
