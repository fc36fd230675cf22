package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Series;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;

/**
 * The eigenvalues of the columns' correlation matrix, beside the Marchenko–Pastur law that p
 * independent columns of n rows would follow. With γ = p/(n − 1), as centring costs one row, its
 * non-zero eigenvalues have the density √((b − x)(x − a))/(2πx·min(γ, 1)) between a, b = (1 ∓ √γ)².
 *
 * @param rows like columns, how many were used
 * @param eigenvalues those that are not zero, ascending
 */
record SpectrumSection(int rows, int columns, double[] eigenvalues, String caveats) {
  /** These keep the decomposition to about a second. */
  private static final int LONGEST_SHORT_SIDE = 500;

  private static final int LONGEST_SIDE = 10_000;

  /** Below this share of the largest, an eigenvalue of a Gram matrix is rounding error. */
  private static final double ZERO = 1e-12;

  /** A column that varies by this share of its size differs only in its last bits. */
  private static final double RESOLUTION = 1e-15;

  private static final int CURVE_POINTS = 160;

  public static SpectrumSection of(Samples samples, LinearAlgebra algebra) {
    int[] allRows = Thinning.countedRows(samples);
    int width = samples.features().columns();
    // Both sides shrink alike, so that the shape, and with it the law, stays as it is.
    double share = Math.min(1, (double) LONGEST_SHORT_SIDE / Math.min(allRows.length, width));
    IntUnaryOperator side = length -> (int) Math.min(LONGEST_SIDE, Math.round(share * length));
    Matrix part =
        samples
            .features()
            .selectColumns(
                Thinning.sample(IntStream.range(0, width).toArray(), side.applyAsInt(width)))
            .selectRows(Thinning.sample(allRows, side.applyAsInt(allRows.length)));
    double[][] units = unitColumns(part);
    List<String> caveats = new ArrayList<>();
    if (part.rows() < allRows.length || part.columns() < width) {
      caveats.add(
          Wording.format(
              "For speed, this is a random sample: %s of %s rows and %s of %s columns.",
              part.rows(), allRows.length, part.columns(), width));
    }
    if (units.length < part.columns()) {
      caveats.add("Constant columns left out: " + (part.columns() - units.length) + ".");
    }
    if (Arrays.stream(allRows)
        .anyMatch(i -> samples.weights()[i] != samples.weights()[allRows[0]])) {
      caveats.add("Rows count equally here, whatever their weights.");
    }
    return new SpectrumSection(
        part.rows(), units.length, eigenvalues(units, algebra), String.join(" ", caveats));
  }

  /** The columns that vary, centred and of length 1. */
  private static double[][] unitColumns(Matrix matrix) {
    int rows = matrix.rows();
    double[] deviations = ColumnMoments.deviations(matrix, Vectors.filled(rows, 1));
    return IntStream.range(0, matrix.columns())
        .filter(j -> deviations[j] > RESOLUTION * Math.abs(matrix.column(j)[0]))
        .mapToObj(
            j -> {
              double[] column = matrix.column(j);
              double[] scaled = Vectors.of(rows, i -> (column[i] - column[0]) / deviations[j]);
              double mean = Vectors.mean(scaled);
              return Vectors.of(rows, i -> (scaled[i] - mean) / Math.sqrt(rows));
            })
        .toArray(double[][]::new);
  }

  private static double[] eigenvalues(double[][] units, LinearAlgebra algebra) {
    if (units.length == 0) {
      return new double[0];
    }
    int rows = units[0].length;
    double[] all =
        algebra.eigenvalues(
            units.length <= rows
                ? algebra.gram(units, Vectors.filled(rows, 1))
                : algebra.rowGram(units, Vectors.filled(units.length, 1)));
    return Arrays.stream(all).filter(value -> value > ZERO * all[all.length - 1]).toArray();
  }

  private double ratio() {
    return columns / (rows - 1.0);
  }

  double lowerEdge() {
    return Math.pow(1 - Math.sqrt(ratio()), 2);
  }

  double upperEdge() {
    return Math.pow(1 + Math.sqrt(ratio()), 2);
  }

  double density(double x) {
    double square = (upperEdge() - x) * (x - lowerEdge());
    return square > 0 ? Math.sqrt(square) / (2 * Math.PI * x * Math.min(ratio(), 1)) : 0;
  }

  public void addTo(HtmlReport page) {
    page.heading("Spectrum of the data");
    if (columns < 2) {
      page.paragraph("A spectrum needs two columns that vary. " + caveats);
      return;
    }
    int zeros = Math.min(columns, rows - 1) - eigenvalues.length;
    page.paragraph(
        "The non-zero eigenvalues of the correlation matrix of %s standardised columns on %s rows."
            + " Independent columns would follow the Marchenko–Pastur law, between %s and %s. Here"
            + " %s lie above that range and %s below it, and the largest is %s. Eigenvalues far"
            + " outside the range show correlated columns. %s%s",
        columns,
        rows,
        Numbers.rounded(lowerEdge(), 3),
        Numbers.rounded(upperEdge(), 3),
        Arrays.stream(eigenvalues).filter(value -> value > upperEdge()).count(),
        Arrays.stream(eigenvalues).filter(value -> value < lowerEdge()).count(),
        Numbers.rounded(largest(), 3),
        Wording.when(
            zeros > 0,
            "Exact collinearity, as among a category's levels, makes %s more zero. ",
            zeros),
        caveats);
    page.figure(figure());
  }

  private double largest() {
    return eigenvalues[eigenvalues.length - 1];
  }

  private Figure figure() {
    // A few large eigenvalues would squeeze the rest into one bar, and near γ = 1 the law has a
    // pole.
    boolean logarithmic = largest() > 3 * upperEdge() || lowerEdge() < 1e-3;
    DoubleUnaryOperator place = value -> logarithmic ? Math.log10(value) : value;
    double[] places = Arrays.stream(eigenvalues).map(place).toArray();
    double from = place.applyAsDouble(Math.max(lowerEdge(), Math.min(eigenvalues[0], 1e-3)));
    double to = place.applyAsDouble(upperEdge());
    Bins bins =
        Bins.over(
            DoubleStream.concat(Arrays.stream(places), DoubleStream.of(from, to)),
            (int) Math.max(10, 2 * Math.sqrt(places.length)));
    List<Datum> law =
        IntStream.rangeClosed(0, CURVE_POINTS)
            // Points crowd at the edges, where the density is steep.
            .mapToDouble(k -> from + (to - from) * (1 - Math.cos(Math.PI * k / CURVE_POINTS)) / 2)
            .mapToObj(at -> Datum.at(at, logarithmic ? densityOfLogarithm(at) : density(at)))
            .toList();
    List<Datum> bars = bins.density(places, Vectors.filled(places.length, 1.0 / places.length));
    return Figure.of(
        Axis.of(logarithmic ? "log₁₀ of the eigenvalue" : "eigenvalue", false),
        Axis.of("density", false),
        List.of(
            new Series("data", Mark.BARS, bars), new Series("Marchenko–Pastur", Mark.LINE, law)));
  }

  private double densityOfLogarithm(double power) {
    return density(Math.pow(10, power)) * Math.pow(10, power) * Math.log(10);
  }
}
