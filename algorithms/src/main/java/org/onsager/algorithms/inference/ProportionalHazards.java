package org.onsager.algorithms.inference;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.joint.KaplanMeier;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Grambsch and Therneau's score test, as R's {@code cox.zph} has it, of γ = 0 in the effects β +
 * γ·g(t), where g is 1 less the Kaplan–Meier curve. With U and H the gradient and the Hessian of
 * the loss whose events are weighted by a power of g, the score and its covariance are
 *
 * <pre>U₁ − H₁H₀⁻¹U₀        H₂ − H₁H₀⁻¹H₁</pre>
 *
 * U₀ is 0 at an unpenalised fit. At any other, its term takes out the effect of the shrinkage.
 */
public final class ProportionalHazards {
  private record Moments(double[] gradient, double[][] hessian) {}

  private ProportionalHazards() {}

  /**
   * A test for each term and then for all together, where the loss offers it and the rows can tell.
   *
   * @param terms the positions of each among the columns
   */
  public static List<Optional<ChiSquare>> test(
      JointLoss loss,
      Responses rows,
      double[] links,
      double[][] columns,
      List<int[]> terms,
      LinearAlgebra algebra) {
    KaplanMeier curve = new KaplanMeier(rows, rows.counts(), false);
    double[][] centred =
        Vectors.each(
            columns,
            column -> {
              double mean = algebra.dot(column, rows.weights());
              return Vectors.of(column.length, i -> column[i] - mean);
            });
    JointLoss.Term term = loss.on(rows);
    List<Moments> moments =
        IntStream.rangeClosed(0, 2)
            .mapToObj(
                power ->
                    term.timeWeighted(
                        Vectors.of(rows.rows(), i -> Math.pow(1 - curve.before(i), power))))
            .flatMap(Optional::stream)
            .map(each -> moments(each.at(new double[][] {links}), rows.weights(), centred, algebra))
            .toList();
    Optional<Cholesky> plain =
        moments.stream()
            .findFirst()
            .flatMap(first -> Cholesky.ofSemidefinite(first.hessian(), algebra));
    if (plain.isEmpty()) {
      return Collections.nCopies(terms.size() + 1, Optional.empty());
    }
    double[][] mixed = Vectors.each(moments.get(1).hessian(), plain.get()::solveLower);
    double[] pull = plain.get().solveLower(moments.get(0).gradient());
    double[] score =
        Vectors.of(columns.length, j -> moments.get(1).gradient()[j] - algebra.dot(mixed[j], pull));
    double[][] explained = algebra.cross(mixed, mixed);
    double[][] covariance =
        Vectors.table(
            columns.length, j -> Vectors.plus(moments.get(2).hessian()[j], -1, explained[j]));
    // Unequal weights make the rows worth fewer.
    double size =
        1
            / Vectors.sum(
                Vectors.of(
                    rows.rows(), i -> rows.weights()[i] * rows.weights()[i] / rows.counts()[i]));
    return Stream.concat(terms.stream(), Stream.of(IntStream.range(0, columns.length).toArray()))
        .map(
            own ->
                ChiSquare.form(
                        Vectors.select(score, own),
                        Vectors.table(own.length, k -> Vectors.select(covariance[own[k]], own)),
                        algebra)
                    .stream()
                    .mapToObj(
                        form -> new ChiSquare(size * form, own.length, Double.POSITIVE_INFINITY))
                    .findFirst())
        .toList();
  }

  private static Moments moments(
      JointLoss.Point point, double[] weights, double[][] columns, LinearAlgebra algebra) {
    double[] slopes = Vectors.product(weights, point.slopes()[0]);
    double[][] own = algebra.gram(columns, Vectors.product(weights, point.curvatures(0, 0)));
    double[][] images = Vectors.each(columns, column -> point.coupling(0, column));
    double[][] shared = algebra.gram(images, Vectors.filled(images[0].length, 1));
    return new Moments(
        Vectors.of(columns.length, j -> algebra.dot(columns[j], slopes)),
        Vectors.table(columns.length, j -> Vectors.plus(own[j], -1, shared[j])));
  }
}
