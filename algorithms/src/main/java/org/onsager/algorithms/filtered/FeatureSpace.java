package org.onsager.algorithms.filtered;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.pooled.Axes;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.risk.Splits;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.algorithms.spectral.Features;
import org.onsager.algorithms.spectral.KernelFeatures;
import org.onsager.algorithms.spectral.KernelRows;
import org.onsager.algorithms.spectral.NystromFeatures;
import org.onsager.algorithms.spectral.Objective;
import org.onsager.algorithms.spectral.PrimalFeatures;
import org.onsager.core.Memory;
import org.onsager.core.Message;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/** The features that a filter works in, and the way from its coefficients back to a model. */
record FeatureSpace(
    Standardization standardization,
    Features features,
    Optional<Expansion> expansion,
    LinearAlgebra algebra) {
  private static final int WIDTH_SAMPLE = 500;
  private static final Message.Setting CENTERS = Message.Setting.of("centers", "centers");

  /** A kernel on its centres, and the map from the filter's coefficients to theirs. */
  record Expansion(Kernel kernel, double[][] centres, UnaryOperator<double[]> onCentres) {}

  /**
   * The columns themselves.
   *
   * @param movingIntercept whether the intercept is a last coefficient, or stays where it starts
   */
  static FeatureSpace primal(
      Samples rows,
      Standardization standardization,
      boolean movingIntercept,
      LinearAlgebra algebra) {
    Matrix matrix =
        movingIntercept
            ? standardization.design(rows.features())
            : standardization.transform(rows.features());
    return new FeatureSpace(
        standardization, new PrimalFeatures(matrix, algebra), Optional.empty(), algebra);
  }

  /** A kernel on all rows, or on so many random ones as Nyström centres. */
  static FeatureSpace kernel(
      Samples rows, Standardization standardization, FilterOptions options, LinearAlgebra algebra) {
    int count = Math.min(rows.rows(), options.centers.orElse(rows.rows()));
    boolean full = count == rows.rows();
    double width = rows.features().columns();
    Memory.require(
        (full ? KernelFeatures.bytes(count) : 80.0 * count * count) + 32 * width * count,
        "A kernel on " + count + (full ? " rows" : " centres"),
        full
            ? Message.format(
                "Approximate it on fewer rows with %s, such as %s.",
                CENTERS, CENTERS.to("1000", "1000"))
            : Message.format("Give a smaller %s.", CENTERS));
    Matrix matrix = standardization.transform(rows.features());
    int[] order = Splits.shuffled(rows.rows(), ~options.seed);
    IntFunction<double[][]> sample =
        size ->
            KernelRows.points(
                matrix.selectRows(Arrays.stream(order).limit(size).sorted().toArray()), 0, size);
    Kernel kernel =
        options.kernel.orElseThrow().adaptedTo(sample.apply(Math.min(WIDTH_SAMPLE, rows.rows())));
    double[][] centres = sample.apply(count);
    if (full) {
      return new FeatureSpace(
          standardization,
          new KernelFeatures(kernel, centres, algebra),
          Optional.of(new Expansion(kernel, centres, UnaryOperator.identity())),
          algebra);
    }
    NystromFeatures nystrom = new NystromFeatures(kernel, centres, matrix, options.share, algebra);
    return new FeatureSpace(
        standardization,
        nystrom,
        Optional.of(new Expansion(kernel, centres, nystrom::onCentres)),
        algebra);
  }

  List<Integer> constantColumns() {
    return standardization.constantColumns();
  }

  Predictor model(double[] coefficients, double intercept) {
    if (expansion.isEmpty()) {
      return standardization.restore(
          coefficients, (slopes, constant) -> new LinearModel(slopes, constant + intercept));
    }
    Expansion in = expansion.get();
    Axes axes = standardization.axes();
    return new KernelModel(
        in.kernel(),
        axes.kept(),
        axes.offsets(),
        axes.scales(),
        in.centres(),
        in.onCentres().apply(coefficients),
        intercept);
  }

  /** The errors of several stages on other rows, for which the kernel is computed once. */
  List<Risk> errors(Samples other, List<double[]> stages, Objective objective, Scorer scorer) {
    double intercept = objective.intercept();
    if (expansion.isEmpty()) {
      return stages.stream()
          .map(
              stage ->
                  score(other, model(stage, intercept).link(other.features(), algebra), scorer))
          .toList();
    }
    Expansion in = expansion.get();
    double[][] images =
        objective.map(
            stages.toArray(double[][]::new),
            vectors ->
                new KernelRows(in.kernel(), in.centres(), algebra)
                    .times(
                        standardization.transform(other.features()),
                        Vectors.each(vectors, in.onCentres())));
    return Arrays.stream(images)
        .map(image -> score(other, Vectors.of(image.length, i -> image[i] + intercept), scorer))
        .toList();
  }

  private static Risk score(Samples rows, double[] links, Scorer scorer) {
    return scorer.score(Vectors.plus(links, 1, rows.offsets()), rows.labels(), rows.weights());
  }
}
