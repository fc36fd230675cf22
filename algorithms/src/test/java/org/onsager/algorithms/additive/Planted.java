package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Plugin;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/** Rows with a known link. Inputs are uniform on (−2, 2), but for the last, which is a category. */
record Planted(Layout.Named layout, double[][] columns, double[] links, SplittableRandom random) {
  static final LinearAlgebra ALGEBRA = LinearAlgebra.best(2);

  static Planted of(int rows, int numbers, int levels, long seed, ToDoubleFunction<double[]> link) {
    SplittableRandom random = new SplittableRandom(seed);
    double[][] columns =
        Vectors.table(
            numbers + 1,
            j ->
                Vectors.of(
                    rows, i -> j < numbers ? random.nextDouble(-2, 2) : random.nextInt(levels)));
    List<Feature> features = new ArrayList<>();
    IntStream.range(0, numbers).forEach(j -> features.add(new Feature.Numeric("x" + j, 0)));
    features.add(
        new Feature.Category(
            "g",
            IntStream.range(0, levels).mapToObj(k -> "g" + k).toList(),
            Collections.nCopies(levels, 1.0 / levels),
            false,
            false,
            true));
    return new Planted(
        new Layout.Named(features, Optional.empty(), false, Conventions.USUAL),
        columns,
        Vectors.of(rows, i -> link.applyAsDouble(Vectors.of(numbers + 1, j -> columns[j][i]))),
        random);
  }

  static AdditiveModel model(AdditiveEstimator.Result result) {
    return result.solution().models().get(0);
  }

  static AdditiveTerm term(AdditiveModel model, String name) {
    return model.terms().stream()
        .filter(term -> term.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  Matrix features() {
    return DenseMatrix.wrapColumns(links.length, columns);
  }

  Samples labelled(DoubleUnaryOperator draw) {
    return Samples.of(features(), Vectors.of(links.length, i -> draw.applyAsDouble(links[i])));
  }

  Samples noisy(double deviation) {
    return labelled(link -> link + deviation * random.nextGaussian());
  }

  Samples classes() {
    return labelled(link -> random.nextDouble() < 1 / (1 + Math.exp(-link)) ? 1 : -1);
  }

  AdditiveEstimator.Result fit(Plugin loss, Samples rows, AdditiveOptions options) {
    Criterion criterion = Criterion.of(loss);
    return new AdditiveEstimator(criterion, options, criterion.metric(), 0, share -> {}, ALGEBRA)
        .fit(layout, rows, Optional.empty());
  }

  /** The mean square of a model's distance from the true links. */
  double error(AdditiveModel model) {
    double[] gaps = Vectors.plus(model.link(features(), ALGEBRA), -1, links);
    return Vectors.mean(Vectors.product(gaps, gaps));
  }
}
