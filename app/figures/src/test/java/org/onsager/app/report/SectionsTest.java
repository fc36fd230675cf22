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
import org.onsager.app.model.Evaluator;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.losses.Gamma;
import org.onsager.losses.Logistic;
import org.onsager.losses.Poisson;
import org.onsager.losses.Probit;
import org.onsager.losses.Squared;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Schema;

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
    FittedModel model =
        FittedModel.of(
            new Schema(new Layout.Indexed(1, 3), "y", Optional.empty()),
            new Squared(),
            new LinearModel(new double[] {1, 0, 0}, 0));
    double[][] links = model.links(samples, ALGEBRA);
    Scores scores =
        Scores.of(model, samples, links, Scores.Kind.TEST, Evaluator.of(model, samples, links));
    new Performance(scores, page).add("");
    assertThat(page.html())
        .contains("10000 of 30000 rows", "the 30,000 test rows", "1,500 points")
        .hasSizeLessThan(600_000);
  }

  @Test
  void calibrationHasWilsonIntervals() {
    Datum point = Performance.wilson(Datum.at(0.75, 0.8), 10);
    assertThat(new double[] {point.x(), point.y(), point.low(), point.high()})
        .containsExactly(new double[] {0.75, 0.8, 0.4902, 0.9433}, within(1e-4));
  }

  @Test
  void categoryIsOneInputWhoseEffectIsTheDeviationOfItsShare() {
    Layout layout =
        new Layout.Named(
            List.of(
                new Feature.Numeric("x", 0),
                new Feature.Category("g", List.of("a", "b"), List.of(0.75, 0.25), false),
                new Feature.Numeric("unused", 0)),
            Optional.empty(),
            false,
            Conventions.USUAL);
    Samples rows =
        samples(
                new double[] {1, -1, 1},
                new double[] {1, 1, 0},
                new double[] {0, 0, 1},
                new double[] {1, 2, 3})
            .withWeights(new double[] {1, 2, 1});
    InputEffects effects =
        InputEffects.of(layout, List.of(new double[] {-1.5, 7, 3, 0}), false, rows, ALGEBRA);
    assertThat(effects.inputs()).isEqualTo(3);
    assertThat(effects.ranked()).extracting(InputEffects.Effect::name).containsExactly("g", "x");
    assertThat(effects.ranked().stream().mapToDouble(InputEffects.Effect::size).toArray())
        .containsExactly(new double[] {4 * Math.sqrt(0.75 * 0.25), 1.5}, within(1e-12));

    // What every class shares changes no probability.
    List<double[]> classes = List.of(new double[] {5, 7, 3, 0}, new double[] {1, 7, 3, 0});
    assertThat(InputEffects.of(layout, classes, true, rows, ALGEBRA).ranked())
        .singleElement()
        .satisfies(effect -> assertThat(effect.size()).isCloseTo(2, within(1e-12)));
  }

  @Test
  void onlyLogarithmicLinksHaveRatios() {
    Schema schema = new Schema(new Layout.Indexed(1, 1), "y", Optional.empty());
    LinearModel line = new LinearModel(new double[] {1}, 0);
    assertThat(
            List.<Loss>of(new Logistic(), new Poisson(), new Gamma(), new Probit(), new Squared()))
        .map(loss -> Ratio.of(FittedModel.of(schema, loss, line)).map(Ratio::quantity).orElse(""))
        .containsExactly("odds", "rate", "mean", "", "");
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
