package org.onsager.algorithms.spectral;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.onsager.algorithms.risk.PenaltyCurvature;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * The eigenvalues of the hat matrix D^½A(AᵀDA + B)⁻¹AᵀD^½ at one optimum, with D the loss's
 * curvature and B the penalty's. Each direction in which B vanishes gives a 1, and each eigenvalue
 * e of B^−½AᵀDAB^−½ on the rest gives e/(e + 1). Outputs are taken one at a time, and B by its
 * diagonal.
 */
public final class HatSpectrum {
  /** Up to this order the eigenvalues are exact; above it they come from Lanczos quadrature. */
  private static final int MAX_EXACT = 200;

  private static final int PROBES = 4;
  private static final int STEPS = 16;

  private final LinearAlgebra algebra;
  private final List<Node> nodes = new ArrayList<>();
  private final int free;
  private int flat;

  /** An eigenvalue e, and how many it stands for. */
  private record Node(double value, double mass) {}

  /** tr(Hat) and tr(Hat²). */
  public record Traces(double first, double second) {}

  /**
   * Coefficients are laid out output by output.
   *
   * @param curvatures D for each output, with the rows' weights
   * @param centred whether a constant is fitted, or has no effect
   */
  public HatSpectrum(
      Matrix matrix,
      double[][] curvatures,
      PenaltyCurvature penalty,
      boolean centred,
      LinearAlgebra algebra) {
    this.algebra = algebra;
    int width = matrix.columns();
    int[] moving = penalty.free();
    double[] bends = penalty.onFree();
    this.free = moving.length;
    this.flat = free;
    for (int output = 0; output < curvatures.length; output++) {
      int first = output * width;
      int[] curved =
          Vectors.where(free, k -> bends[k] > 0 && moving[k] >= first && moving[k] < first + width);
      flat -= curved.length;
      double[] weights = curvatures[output];
      double total = Vectors.sum(weights);
      if (curved.length > 0 && total > 0) {
        Matrix columns =
            matrix.selectColumns(Arrays.stream(curved).map(k -> moving[k] - first).toArray());
        add(
            columns.standardized(
                Vectors.scaled(centred ? 1 / total : 0, columns.transposeTimes(weights, algebra)),
                Vectors.of(curved.length, k -> Math.sqrt(bends[curved[k]])),
                algebra),
            weights);
      }
    }
    int rays = penalty.rays();
    if (rays > 0) {
      double left = Math.max(0, 1 - rays / (double) (free - flat));
      nodes.replaceAll(node -> new Node(node.value(), left * node.mass()));
      flat += rays;
    }
  }

  private void add(Matrix scaled, double[] weights) {
    int width = scaled.columns();
    if (Math.min(scaled.rows(), width) <= MAX_EXACT) {
      double[][] gram =
          width <= scaled.rows() ? scaled.gram(weights, algebra) : betweenRows(scaled, weights);
      Arrays.stream(algebra.eigenvalues(gram)).forEach(value -> nodes.add(new Node(value, 1)));
      return;
    }
    // On the shorter side there are no zeros for the quadrature to spend its nodes on.
    int order = Math.min(width, scaled.rows());
    double[] roots = Vectors.of(weights.length, i -> Math.sqrt(weights[i]));
    SplittableRandom random = new SplittableRandom(0);
    for (int probe = 0; probe < PROBES; probe++) {
      Eigensystem ritz =
          Lanczos.tridiagonalized(
              order == width
                  ? scaled.gramProducts(weights, algebra)
                  : u ->
                      Vectors.product(
                          roots,
                          scaled.times(
                              scaled.transposeTimes(Vectors.product(roots, u), algebra), algebra)),
              Vectors.of(order, j -> random.nextBoolean() ? 1 : -1),
              STEPS,
              algebra);
      for (int k = 0; k < ritz.values().length; k++) {
        double share = ritz.vectors()[k][0];
        nodes.add(new Node(ritz.values()[k], share * share * order / PROBES));
      }
    }
  }

  private double[][] betweenRows(Matrix scaled, double[] weights) {
    double[][] gram = scaled.rowGram(Vectors.filled(scaled.columns(), 1), algebra);
    for (int i = 0; i < gram.length; i++) {
      for (int k = 0; k < gram.length; k++) {
        gram[i][k] *= Math.sqrt(weights[i] * weights[k]);
      }
    }
    return gram;
  }

  /**
   * At a neighbouring optimum, taken to have the same D and columns like these.
   *
   * @param ratio its λ over this one's
   * @param size how many coefficients are free there
   */
  public Traces at(double ratio, int size) {
    double first = flat;
    double second = flat;
    for (Node node : nodes) {
      double hat = node.value() > 0 ? node.value() / (node.value() + ratio) : 0;
      first += node.mass() * hat;
      second += node.mass() * hat * hat;
    }
    return free == 0
        ? new Traces(size, size)
        : new Traces(first * size / free, second * size / free);
  }
}
