package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Panel;
import org.onsager.app.chart.Series;
import org.onsager.app.model.Classes;
import org.onsager.app.model.FittedModel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * A model's values on rows whose labels are known, drawn against those labels.
 *
 * @param links the linear predictor, offsets included; under a joint loss, what it predicts
 * @param subject which rows these are, such as "the 569 training rows"
 */
record Predictions(double[] links, double[] labels, double[] weights, String subject) {
  private static final int MAX_ROWS = 20_000;
  private static final int MAX_DOTS = 1500;
  private static final int CALIBRATION_BINS = 10;
  private static final int MARGIN_BINS = 30;
  private static final double Z_95 = 1.959964;

  /** Evaluates one output of the model on the rows, or on a sample if they are many. */
  public static Predictions of(
      FittedModel model, int output, Samples samples, String kind, LinearAlgebra algebra) {
    int[] counted = Thinning.countedRows(samples);
    Samples rows = samples.selectRows(Thinning.sample(counted, MAX_ROWS));
    double[][] links = model.links(rows, algebra);
    boolean joint = model.joint().isPresent();
    return new Predictions(
        joint
            ? Vectors.of(
                rows.rows(),
                i -> model.responses(Vectors.of(links.length, k -> links[k][i]))[output])
            : links[0],
        joint ? rows.responses()[output] : rows.labels(),
        Vectors.scaled(1 / Vectors.largest(rows.weights()), rows.weights()),
        (rows.rows() < counted.length ? "a random " + rows.rows() + " of the " : "the ")
            + counted.length
            + " "
            + kind
            + " rows");
  }

  /** Observed less fitted, on the response's scale. */
  public void addResiduals(HtmlReport page, DoubleUnaryOperator inverseLink) {
    List<Datum> dots =
        Arrays.stream(Thinning.sample(IntStream.range(0, links.length).toArray(), MAX_DOTS))
            .mapToObj(
                i ->
                    Datum.at(
                        inverseLink.applyAsDouble(links[i]),
                        labels[i] - inverseLink.applyAsDouble(links[i])))
            .toList();
    page.paragraph(
        "Observed less fitted values on "
            + subject
            + (dots.size() < links.length
                ? ", thinned at random to " + dots.size() + " points"
                : "")
            + ". A bend suggests a missing term, and a fan a spread that changes with the fitted"
            + " value.");
    draw(
        page,
        Axis.of("fitted value", false),
        new Axis("residual", false, Optional.empty(), List.of(0.0)),
        List.of(new Series("", Mark.DOTS, dots)));
  }

  /** The share of positive rows against their mean probability. */
  public void addCalibration(HtmlReport page, DoubleUnaryOperator probability, Classes classes) {
    page.paragraph(
        "How often the class is '"
            + classes.positive()
            + "' among "
            + subject
            + ", in ten equal bins of its predicted probability, with 95% Wilson intervals."
            + " Calibrated probabilities lie on the diagonal.");
    draw(
        page,
        Axis.of("predicted probability", false).between(-0.03, 1.03),
        Axis.of("observed share", false).between(-0.03, 1.03),
        List.of(
            new Series("", Mark.GUIDE, List.of(Datum.at(0, 0), Datum.at(1, 1))),
            new Series("", Mark.POINTS, calibration(probability))));
  }

  List<Datum> calibration(DoubleUnaryOperator probability) {
    double[] predicted = Arrays.stream(links).map(probability).toArray();
    Bins bins = new Bins(0, 1, CALIBRATION_BINS);
    return IntStream.range(0, bins.count())
        .mapToObj(k -> rowsWhere(i -> bins.of(predicted[i]) == k))
        .filter(rows -> rows.length > 0)
        .map(rows -> calibrationPoint(rows, predicted))
        .toList();
  }

  private Datum calibrationPoint(int[] rows, double[] predicted) {
    double[] shares = shares(rows);
    double mean = Vectors.sum(Vectors.product(shares, Vectors.select(predicted, rows)));
    double observed =
        Math.min(1, Vectors.sum(Vectors.of(rows.length, k -> labels[rows[k]] > 0 ? shares[k] : 0)));
    // The sum of squared shares is one over the effective number of rows.
    double pull = Z_95 * Z_95 * Vectors.sum(Vectors.product(shares, shares));
    double centre = (observed + pull / 2) / (1 + pull);
    double half = Math.sqrt(pull * observed * (1 - observed) + pull * pull / 4) / (1 + pull);
    return new Datum(mean, observed, centre - half, centre + half);
  }

  /** A histogram of the score for each class. */
  public void addMargins(HtmlReport page, Classes classes) {
    Bins bins = Bins.over(Arrays.stream(links), MARGIN_BINS);
    List<Series> series = new ArrayList<>();
    for (boolean positive : List.of(false, true)) {
      int[] rows = rowsWhere(i -> (labels[i] > 0) == positive);
      series.add(
          new Series(
              positive ? classes.positive() : classes.negative(),
              Mark.BARS,
              bins.density(Vectors.select(links, rows), shares(rows))));
    }
    page.paragraph(
        "This loss gives no probabilities. These are the scores of "
            + subject
            + ", by their true class; a score above 0 stands for '"
            + classes.positive()
            + "'.");
    draw(
        page,
        new Axis("score", false, Optional.empty(), List.of(0.0)),
        Axis.of("density within the class", false),
        series);
  }

  private int[] rowsWhere(IntPredicate test) {
    return IntStream.range(0, links.length).filter(test).toArray();
  }

  private double[] shares(int[] rows) {
    double[] selected = Vectors.select(weights, rows);
    return Vectors.scaled(1 / Vectors.sum(selected), selected);
  }

  private static void draw(HtmlReport page, Axis x, Axis y, List<Series> series) {
    page.figure(new Figure("", "", List.of(new Panel("", x, y, series))));
  }
}
