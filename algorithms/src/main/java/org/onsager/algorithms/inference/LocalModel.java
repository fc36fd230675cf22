package org.onsager.algorithms.inference;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.joint.JointObjective;
import org.onsager.algorithms.joint.RowScores;
import org.onsager.core.Memory;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * A smooth loss to second order: its gradient Aᵀg′ at a fit, and its Hessian G = AᵀDA there or
 * nearby. Safe to use from several threads.
 */
final class LocalModel {
  /** A column with less than this share of its square left by others is their combination. */
  private static final double MIN_PIVOT = 1e-10;

  /** The most that a difference quotient moves a link. */
  private static final double DIFFERENCE = 1e-6;

  final MeanLoss loss;
  final double[] coefficients;
  final double[] gradient;

  /** By output and row. */
  final double[][] slopes;

  /** By pair of outputs and row, times the row's weight. */
  final double[][][] curvatures;

  private final double[] meanCurvatures;
  private final Function<int[], double[][]> blocks;
  private final Supplier<double[][]> couplings;
  private final UnaryOperator<double[]> centring;
  private final Function<double[][], double[]> scores;

  /** With the slopes at the coefficients, and the curvatures at the point nearby. */
  LocalModel(MeanLoss loss, double[] coefficients, double[] nearby) {
    LinearAlgebra algebra = loss.algebra;
    double[] weights = loss.weights;
    double[][] links = loss.links(coefficients);
    double[][] near = loss.links(nearby);
    this.loss = loss;
    this.coefficients = coefficients;
    this.curvatures = new double[loss.outputs][loss.outputs][];
    if (loss.criterion instanceof Criterion.Scalar single) {
      Loss scalar = single.loss();
      Loss.Derivatives derivatives = scalar.derivatives().orElseThrow();
      double[] labels = loss.rows.labels();
      double[] bends = Vectors.of(labels.length, i -> derivatives.second(near[0][i], labels[i]));
      scalar
          .information()
          .ifPresent(mean -> Arrays.setAll(bends, i -> mean.applyAsDouble(near[0][i])));
      this.slopes =
          new double[][] {
            Vectors.of(labels.length, i -> derivatives.first(links[0][i], labels[i]))
          };
      curvatures[0][0] = Vectors.product(weights, bends);
      this.blocks = indices -> loss.matrix.selectColumns(indices).gram(curvatures[0][0], algebra);
      this.couplings = () -> new double[0][];
      this.centring = UnaryOperator.identity();
      this.scores = change -> Vectors.product(change[0], slopes[0]);
    } else {
      JointLoss joint = loss.criterion.joint().orElseThrow();
      Responses responses = loss.rows.asResponses();
      JointLoss.Term term = joint.on(responses);
      JointLoss.Point point = term.at(near);
      this.slopes = term.at(links).slopes();
      for (int k = 0; k < loss.outputs; k++) {
        for (int l = k; l < loss.outputs; l++) {
          curvatures[k][l] = Vectors.product(weights, point.curvatures(k, l));
          curvatures[l][k] = curvatures[k][l];
        }
      }
      this.blocks =
          new JointObjective(joint, loss.matrix, responses, loss.rows.offsets(), algebra)
                  .at(nearby)
                  .hessian()
              ::block;
      this.couplings = () -> couplings(point);
      this.scores = new RowScores(joint, responses, links)::along;
      this.centring = loss.coupled ? centring(term, near[0], point) : UnaryOperator.identity();
    }
    this.meanCurvatures = Vectors.of(loss.outputs, k -> Vectors.sum(curvatures[k][k]));
    this.gradient = pulled(k -> Vectors.product(weights, slopes[k]), algebra);
  }

  /** BA, where the Hessian in the links is D − BᵀB. */
  private double[][] couplings(JointLoss.Point point) {
    int length = point.coupling(0, loss.weights).length;
    Memory.require(8.0 * length * size(), "The Hessian of the coupled rows", "Use fewer columns.");
    double[][] images = new double[length == 0 ? 0 : size()][];
    loss.algebra.forEach(
        images.length,
        c -> images[c] = point.coupling(c / loss.width, loss.matrix.column(c % loss.width)));
    return images;
  }

  /** (D − BᵀB)w over D. A loss gives no Bᵀ, so the product is a difference of its slopes. */
  private static UnaryOperator<double[]> centring(
      JointLoss.Term term, double[] links, JointLoss.Point point) {
    double[] slopes = point.slopes()[0];
    double[] bends = point.curvatures(0, 0);
    return change -> {
      double step = DIFFERENCE / Math.max(Double.MIN_NORMAL, Vectors.largest(change));
      double[] moved = term.at(new double[][] {Vectors.plus(links, step, change)}).slopes()[0];
      return Vectors.of(
          links.length,
          i -> bends[i] > DIFFERENCE ? (moved[i] - slopes[i]) / (step * bends[i]) : change[i]);
    };
  }

  /**
   * A change in the links; where rows are coupled, less its mean over the rows at risk with each.
   */
  double[] centred(double[] change) {
    return centring.apply(change);
  }

  /** What each row adds to the slope of the loss along a change in the links. */
  double[] scores(double[][] change) {
    return Vectors.product(loss.weights, scores.apply(change));
  }

  /** The sum of the diagonal of D. */
  double curvature() {
    return Vectors.sum(meanCurvatures);
  }

  int size() {
    return loss.size();
  }

  /** Aᵀ times a vector over the rows for each output. */
  private double[] pulled(IntFunction<double[]> byOutput, LinearAlgebra algebra) {
    return joined(k -> loss.matrix.transposeTimes(byOutput.apply(k), algebra));
  }

  /** A vector over all coefficients, from each output's part. */
  private double[] joined(IntFunction<double[]> part) {
    double[] result = new double[size()];
    for (int k = 0; k < loss.outputs; k++) {
      System.arraycopy(part.apply(k), 0, result, k * loss.width, loss.width);
    }
    return result;
  }

  /** What is left of a coefficient's curvature, up to this, is rounding. */
  double negligible(int coefficient, double square) {
    return MIN_PIVOT * Math.max(square, meanCurvatures[coefficient / loss.width]);
  }

  /** G on these coefficients, which ascend. */
  double[][] block(int[] indices) {
    return indices.length == 0 ? new double[0][] : blocks.apply(indices);
  }

  /** Those of these coefficients that earlier ones do not span. */
  Span span(int[] indices) {
    return Span.of(this, indices, block(indices), loss.algebra.serial());
  }

  /** The same for those of one output. */
  Span span(int[] indices, int output) {
    return span(Arrays.stream(indices).filter(c -> c / loss.width == output).toArray());
  }

  /** The diagonal of G, and its columns. Nobody changes them. */
  record Columns(double[] squares, IntFunction<double[]> column) {}

  /** All of G at once, which is quicker by the column. */
  Columns allColumns() {
    double[][] hessian = block(IntStream.range(0, size()).toArray());
    return new Columns(Vectors.of(size(), c -> hessian[c][c]), c -> hessian[c]);
  }

  /** Each column is computed when first asked for, and kept while half of the heap is left. */
  Columns lazyColumns() {
    int width = loss.width;
    LinearAlgebra serial = loss.algebra.serial();
    double[][] images = couplings.get();
    double[] squares = joined(k -> loss.matrix.columnSquares(curvatures[k][k], loss.algebra));
    for (int c = 0; c < images.length; c++) {
      squares[c] = Math.max(0, squares[c] - serial.dot(images[c], images[c]));
    }
    Map<Integer, double[]> kept = new ConcurrentHashMap<>();
    return new Columns(
        squares,
        c -> {
          double[] column = kept.get(c);
          if (column == null) {
            double[] values = loss.matrix.column(c % width);
            column = pulled(k -> Vectors.product(curvatures[c / width][k], values), serial);
            for (int other = 0; other < images.length; other++) {
              column[other] -= serial.dot(images[other], images[c]);
            }
            if (Memory.fits(16.0 * size() * (kept.size() + 1))) {
              kept.put(c, column);
            }
          }
          return column;
        });
  }

  /**
   * Each row's leverage, with all that it stands for, in the fit of one output's coefficients among
   * these.
   */
  double[] leverages(int[] free, int output) {
    return Vectors.product(
        curvatures[output][output], span(free, output).inverseForms(loss.matrix));
  }
}
