package org.onsager.algorithms.pooled;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.onsager.algorithms.shard.Shard;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;

/**
 * One pass that answers several queries; the answer to query k has the key k. An answer is weighted
 * sums: the lower triangle of the Hessian row by row, or else the gradient followed by g, g′² and
 * g″².
 *
 * @param centres those of the base; see {@link EmpiricalRisk}
 */
record LossPass(Spec loss, double[] centres, List<Query> queries)
    implements Shards.Summary<double[]> {
  /** The loss at a point, without the rows of one fold; −1 keeps all. */
  record Query(int heldOut, double[] base, boolean hessian) implements Serializable {}

  static Matrix design(Shard shard, double[] centres, LinearAlgebra algebra) {
    return shard
        .features()
        .standardized(centres, Vectors.filled(centres.length, 1), algebra)
        .withOnes();
  }

  static double[] add(double[] sum, double[] terms) {
    for (int k = 0; k < sum.length; k++) {
      sum[k] += terms[k];
    }
    return sum;
  }

  @Override
  public Map<Integer, double[]> of(Shard shard, Context context) {
    Loss function = context.create(Loss.KIND, loss);
    Matrix design = design(shard, centres, context.algebra());
    Map<Integer, double[]> answers = new HashMap<>();
    for (int k = 0; k < queries.size(); k++) {
      if (queries.get(k).heldOut() != shard.fold()) {
        answers.put(k, answer(queries.get(k), shard, design, function, context.algebra()));
      }
    }
    return answers;
  }

  private static double[] answer(
      Query query, Shard shard, Matrix design, Loss loss, LinearAlgebra algebra) {
    int size = design.columns();
    double[] weights = shard.weights();
    double[] links = design.times(query.base(), algebra);
    algebra.addScaled(1, shard.offsets(), links);
    double[] slopes = new double[links.length];
    double[] curvatures = new double[links.length];
    loss.derivatives().orElseThrow().both(links, shard.labels(), slopes, curvatures);
    double[] bends = Vectors.product(weights, curvatures);
    if (query.hessian()) {
      double[][] gram = design.gram(bends, algebra);
      double[] triangle = new double[size * (size + 1) / 2];
      for (int j = 0; j < size; j++) {
        System.arraycopy(gram[j], 0, triangle, j * (j + 1) / 2, j + 1);
      }
      return triangle;
    }
    double[] pulls = Vectors.product(weights, slopes);
    double[] sums = Arrays.copyOf(design.transposeTimes(pulls, algebra), size + 3);
    sums[size] = loss.total(links, shard.labels(), weights);
    sums[size + 1] = algebra.dot(pulls, slopes);
    sums[size + 2] = algebra.dot(bends, curvatures);
    return sums;
  }

  @Override
  public double[] merge(double[] first, double[] second) {
    return add(first, second);
  }

  @Override
  public double bytes() {
    double size = centres.length + 1;
    return 8
        * queries.stream()
            .mapToDouble(query -> query.hessian() ? size * (size + 1) / 2 : size + 3)
            .sum();
  }
}
