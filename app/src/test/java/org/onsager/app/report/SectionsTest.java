package org.onsager.app.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.chart.Datum;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.Layout;
import org.onsager.app.model.Schema;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.losses.Logistic;

/** The numbers behind the report's figures, against closed forms. */
class SectionsTest {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();

  private static Samples samples(double[]... columns) {
    return Samples.of(
        DenseMatrix.wrapColumns(columns[0].length, columns), new double[columns[0].length]);
  }

  private static Samples noise(int rows, int columns) {
    SplittableRandom random = new SplittableRandom(1);
    return samples(
        IntStream.range(0, columns)
            .mapToObj(j -> Vectors.scaled(j + 1, Vectors.gaussian(rows, random)))
            .toArray(double[][]::new));
  }

  @Test
  void twoColumnsHaveOnePlusAndMinusTheirCorrelation() {
    SpectrumSection spectrum =
        SpectrumSection.of(
            samples(
                new double[] {1e-20, 2e-20, 3e-20},
                new double[] {0.1, 0.1, 0.1},
                new double[] {1001, 1003, 1002}),
            ALGEBRA);
    assertThat(spectrum.eigenvalues()).containsExactly(new double[] {0.5, 1.5}, within(1e-12));
    assertThat(spectrum.caveats()).isEqualTo("Constant columns left out: 1.");
  }

  @ParameterizedTest
  @CsvSource({"600, 150", "150, 600"})
  void noiseFollowsTheDrawnDensity(int rows, int columns) {
    SpectrumSection spectrum = SpectrumSection.of(noise(rows, columns), ALGEBRA);
    double[] values = spectrum.eigenvalues();
    assertThat(values).hasSize(Math.min(rows - 1, columns));
    for (int k = 0; k < values.length; k += 7) {
      double step = values[k] / 5000;
      double below = step * Vectors.sum(Vectors.of(5000, i -> spectrum.density((i + 0.5) * step)));
      assertThat(below).isCloseTo((k + 0.5) / values.length, within(0.02));
    }
  }

  @Test
  void manyRowsAreSampledAndThePageSaysSo() {
    Samples samples = noise(30_000, 3);
    HtmlReport page = new HtmlReport("");
    SpectrumSection.of(samples, ALGEBRA).addTo(page);
    Predictions.of(
            FittedModel.of(
                new Schema(new Layout.Indexed(1, 1), "y", Optional.empty()),
                new Logistic(),
                new LinearModel(new double[] {1, 0, 0}, 0)),
            0,
            samples,
            "training",
            ALGEBRA)
        .addResiduals(page, link -> link);
    assertThat(page.html())
        .contains("10000 of 30000 rows", "20000 of the 30000 training rows", "1500 points")
        .hasSizeLessThan(600_000);
  }

  @Test
  void calibrationHasWilsonIntervals() {
    double[] labels = Vectors.of(10, i -> i < 8 ? 1 : -1);
    List<Datum> points =
        new Predictions(Vectors.filled(10, 0.75), labels, Vectors.filled(10, 1), "")
            .calibration(link -> link);
    assertThat(points).hasSize(1);
    Datum point = points.get(0);
    assertThat(new double[] {point.x(), point.y(), point.low(), point.high()})
        .containsExactly(new double[] {0.75, 0.8, 0.4902, 0.9433}, within(1e-4));
  }

  @Test
  void pathOfThousandsOfColumnsStaysSmallAndNamesTheLargest() {
    double[] ones = Vectors.filled(5000, 1);
    List<PathPoint> points =
        IntStream.rangeClosed(1, 300)
            .mapToObj(
                k ->
                    new PathPoint(
                        1.0 / k,
                        Optional.of(
                            new PathPoint.Optimum(
                                0, new LinearModel(Vectors.of(5000, j -> j * k), 0), ones)),
                        Optional.empty()))
            .toList();
    HtmlReport page = new HtmlReport("");
    PathChart.addTo(
        page,
        new PenaltyPath(points, 9, 9, 9),
        IntStream.range(0, 5000).mapToObj(j -> "gene" + j).toList());
    assertThat(page.html())
        .contains(">gene4999<", ">gene4993<", "largest 100")
        .doesNotContain("gene4992")
        .hasSizeLessThan(500_000);
  }
}
