package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Panel;
import org.onsager.app.chart.Series;
import org.onsager.core.Numbers;

/** The Picard plot, with the filter's factors over it on an axis of their own. */
final class PicardChart {
  private static final String FACTOR = "filter factor";

  /** With more directions than this, the first would be lost on an even axis. */
  private static final int FEW = 60;

  private PicardChart() {}

  static void addTo(HtmlReport page, Picard picard, boolean quadratic, boolean kernel) {
    double[] singular = picard.singularValues();
    double[] coefficients = picard.coefficients();
    int count = singular.length;
    if (Arrays.stream(coefficients).allMatch(value -> value == 0)) {
      page.paragraph("The inputs or the target do not vary, so there was nothing to filter.");
      return;
    }
    page.paragraph(kept(picard, quadratic))
        .paragraph(
            "The directions uᵢ are the eigenvectors of the %s, the strongest first, and y is %s."
                + " Where |uᵢᵀy| stops falling it is mostly noise, which a full fit divides by"
                + " ever smaller singular values, so that the ratio climbs. A good stop fades out"
                + " about there.%s",
            kernel ? "kernel matrix" : "columns' covariance",
            quadratic
                ? "the target less the constant model"
                : "the loss's slope at the constant model",
            Wording.when(
                picard.rows() < picard.allRows(),
                " For speed, this is a random sample of %s of the %s rows. Its noise lies higher"
                    + " than that of all rows, and its weak directions only roughly stand for"
                    + " theirs.",
                picard.rows(),
                picard.allRows()));
    List<Series> series = new ArrayList<>();
    series.add(new Series("singular value sᵢ", Mark.LINE, data(count, i -> singular[i])));
    Mark mark = count > FEW ? Mark.DOTS : Mark.POINTS;
    series.add(new Series("|uᵢᵀy|", mark, data(count, i -> coefficients[i])));
    series.add(
        new Series("ratio |uᵢᵀy| / sᵢ", mark, data(count, i -> coefficients[i] / singular[i])));
    Optional<Axis> right = Optional.empty();
    if (picard.source() != Picard.Source.NONE) {
      List<Datum> factors = data(count, i -> picard.factors()[i]);
      series.add(new Series(FACTOR, Mark.LINE, factors));
      if (quadratic) {
        series.add(
            Series.of(FACTOR, Mark.BAND, factors, at -> new Datum(at.x(), at.y(), 0, at.y())));
      }
      double top = Arrays.stream(picard.factors()).filter(Double::isFinite).max().orElse(1);
      right =
          Optional.of(
              Axis.of(FACTOR, false)
                  .between(quadratic ? 0 : -0.5, Math.min(2, Math.max(1, top) + 0.05)));
    }
    Axis index = Axis.of("index i of the eigenvalue", count > FEW);
    page.figure(Figure.of(List.of(new Panel("", index, Axis.of("size", true), series, right))));
  }

  private static String kept(Picard picard, boolean quadratic) {
    String cause =
        quadratic
            ? "This filter adapts to the target or samples its rows"
            : "This loss is not quadratic";
    if (picard.source() == Picard.Source.NONE) {
      return cause
          + ", so its factors have no formula, and they cannot be measured on a sample of the"
          + " rows. None are drawn.";
    }
    double[] known = Arrays.stream(picard.factors()).filter(Double::isFinite).toArray();
    if (!quadratic) {
      return cause
          + ", so the filter has no factors in the strict sense. The line is measured from the"
          + " fitted values: the share of each uᵢᵀy that the fit removed, which for least squares"
          + " is the factor. This loss mixes the directions, so the shares scatter, and some may"
          + " lie off the axis.";
    }
    boolean sampled = picard.rows() < picard.allRows();
    String kept =
        Wording.format(
            "A factor is the share of a direction that the fit keeps, from 1 for all to 0 for none."
                + " It is above ½ for %s of the %s%s directions",
            Arrays.stream(known).filter(factor -> factor > 0.5).count(),
            sampled ? "sample's " : "",
            picard.factors().length);
    if (picard.source() == Picard.Source.MEASURED) {
      return Wording.format(
          "%s. %s, so its factors have no formula, and are measured from the fitted values.",
          kept, cause);
    }
    String sum = Numbers.rounded(Arrays.stream(known).sum(), 3);
    return kept
        + Wording.when(!sampled, ", and the factors sum to %s effective parameters", sum)
        + ".";
  }

  private static List<Datum> data(int count, IntToDoubleFunction value) {
    return IntStream.range(0, count)
        .mapToObj(i -> Datum.at(i + 1, value.applyAsDouble(i)))
        .toList();
  }
}
