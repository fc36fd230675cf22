package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Panel;
import org.onsager.app.chart.Series;
import org.onsager.app.model.ClassCurves;
import org.onsager.app.model.FittedModel;
import org.onsager.app.report.HtmlReport.Numeral;
import org.onsager.app.result.Evaluation;
import org.onsager.core.Numbers;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Classes;
import org.onsager.scorer.model.Family;

/** The sections on how well a model predicts, which a fit's page and an evaluation's share. */
record Performance(Scores scores, HtmlReport page) {
  private static final int MAX_DOTS = 1500;
  private static final int MAX_TARGETS = 12;
  private static final int MARGIN_BINS = 30;
  private static final double Z_95 = 1.959964;

  /** As many as there are colours. */
  private static final int MAX_CURVES = 7;

  /** With more classes, the table of one against another is left out. */
  private static final int MAX_CONFUSED = 20;

  private static final int MAX_CLASSES = 200;

  /** Adds them all. The remark says how the scores were come by. */
  void add(String remark) {
    FittedModel model = scores.model();
    addBaseline(remark);
    if (!model.classLabels().isEmpty()) {
      addConfusion();
      addClassCurves();
      if (!model.hasProbabilities()) {
        model.schema().classes().ifPresent(this::addMargins);
      }
    } else if (model.fits(Responses.Kind.SURVIVAL)) {
      HorizonChart.addTo(page, scores);
    } else {
      if (!scores.evaluation().tenths().isEmpty()) {
        addTenths();
      }
      addResiduals();
    }
  }

  private void addBaseline(String remark) {
    Evaluation evaluation = scores.evaluation();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (String key : evaluation.metrics().keySet()) {
      Numeral own = cell(key, evaluation.metrics());
      Numeral constant = cell(key, evaluation.baseline());
      String better =
          List.of("r2", "auc", "concordance", "gini").contains(key) ? "higher" : "lower";
      rows.add(
          Arrays.<@Nullable Object>asList(Wording.metric(key), own, error(key), constant, better));
    }
    evaluation
        .calibration()
        .keySet()
        .forEach(
            key ->
                rows.add(
                    Arrays.<@Nullable Object>asList(
                        Wording.metric(key),
                        cell(key, evaluation.calibration()),
                        error(key),
                        null,
                        key.endsWith("Slope") ? "nearer 1" : "nearer 0")));
    List<String> header =
        new ArrayList<>(List.of("metric", "model", "standard error", "constant", "better is"));
    if (evaluation.standardErrors().isEmpty()) {
      header.remove(2);
      rows.replaceAll(row -> Arrays.asList(row.get(0), row.get(1), row.get(3), row.get(4)));
    }
    page.heading("Beside the baseline")
        .paragraph(
            "The model, and the constant model that has no inputs, on %s. %s",
            scores.weightedSubject(), remark)
        .table(header, rows);
  }

  private @Nullable Numeral error(String metric) {
    Double error = scores.evaluation().standardErrors().get(metric);
    return error == null ? null : new Numeral(Numbers.rounded(error, 2));
  }

  private static Numeral cell(String metric, Map<String, Double> values) {
    double value = values.getOrDefault(metric, Double.NaN);
    // The constant model's R² is 0 up to rounding.
    return new Numeral(
        Double.isFinite(value)
            ? Numbers.rounded(metric.equals("r2") && Math.abs(value) < 1e-9 ? 0 : value, 4)
            : Wording.number(value));
  }

  private void addConfusion() {
    Evaluation evaluation = scores.evaluation();
    Map<String, Map<String, Double>> confusion = evaluation.confusion();
    boolean whole = confusion.size() <= MAX_CONFUSED;
    double total =
        confusion.values().stream().flatMap(row -> row.values().stream()).mapToDouble(x -> x).sum();
    // Held-out rows have relative weights.
    double unit = scores.kind() == Scores.Kind.HELD_OUT ? (double) evaluation.rows() / total : 1;
    List<String> header = new ArrayList<>(List.of("true class"));
    if (whole) {
      confusion.keySet().forEach(label -> header.add("predicted " + Wording.name(label)));
    }
    header.addAll(List.of("recall", "precision"));
    Map<String, OptionalDouble> recall = evaluation.recall();
    Map<String, OptionalDouble> precision = evaluation.precision();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (String label : confusion.keySet().stream().limit(MAX_CLASSES).toList()) {
      List<@Nullable Object> row = new ArrayList<>(List.of(label));
      if (whole) {
        confusion
            .getOrDefault(label, Map.of())
            .values()
            .forEach(weight -> row.add(new Numeral(Wording.number(unit * weight))));
      }
      for (Map<String, OptionalDouble> shares : List.of(recall, precision)) {
        OptionalDouble share = shares.getOrDefault(label, OptionalDouble.empty());
        row.add(share.isPresent() ? new Numeral(Wording.percent(share.getAsDouble())) : null);
      }
      rows.add(row);
    }
    OptionalDouble threshold = scores.model().threshold();
    page.heading("Confusion")
        .paragraph(
            "Recall is the share of a class that is found, and precision the share of its"
                + " predictions that are right.%s%s",
            Wording.when(
                threshold.isPresent(),
                " The positive class is predicted from a probability of %s.",
                Wording.number(threshold.orElse(Double.NaN))),
            Wording.when(
                confusion.size() > MAX_CLASSES, " These are the first %s classes.", MAX_CLASSES))
        .table(header, rows, MAX_CONFUSED);
  }

  /** The ROC curve, and lift and calibration by tenths, for each class against the rest. */
  void addClassCurves() {
    FittedModel model = scores.model();
    Evaluation evaluation = scores.evaluation();
    Optional<Classes> pair = model.schema().classes();
    List<ClassCurves> all =
        pair.isPresent()
            ? List.of(new ClassCurves("", evaluation.tenths(), evaluation.roc()))
            : ClassCurves.of(model, scores.rows(), scores.links(), MAX_CURVES);
    List<ClassCurves> curves = all.stream().filter(each -> !each.roc().isEmpty()).toList();
    page.heading(model.hasProbabilities() ? "ROC, lift and calibration" : "ROC and lift");
    if (curves.isEmpty()) {
      page.paragraph("These need rows of two classes, and " + scores.subject() + " have one.");
      return;
    }
    page.paragraph(
        pair.map(classes -> "For the class '" + classes.positive() + "'")
                .orElse(
                    model.classLabels().size() > MAX_CURVES
                        ? "For each of the first " + MAX_CURVES + " classes against the rest"
                        : "For each class against the rest")
            + ", on "
            + scores.subject()
            + ". The ROC curve trades the share of the class that is found against false alarms."
            + " Lift is how many times as common the class is in each tenth of the rows, the"
            + " highest scores first, as in all."
            + (model.hasProbabilities()
                ? " Calibrated probabilities lie on the diagonal"
                    + (pair.isPresent() ? "; the bars are 95% Wilson intervals." : ".")
                : "")
            + (scores.kind() == Scores.Kind.HELD_OUT
                    && evaluation.metrics().getOrDefault("auc", 1.0) < 0.5
                ? " With little signal, held-out scores fall below chance, since leaving a row out"
                    + " tilts the fit against its class."
                : ""));
    List<Series> roc = new ArrayList<>(List.of(diagonal(0, 1)));
    List<Series> lift = new ArrayList<>();
    List<Series> calibration = new ArrayList<>(List.of(diagonal(0, 1)));
    for (ClassCurves each : curves) {
      roc.add(
          Series.of(
              each.label(),
              Mark.LINE,
              each.roc(),
              at -> Datum.at(at.falsePositiveRate(), at.truePositiveRate())));
      lift.addAll(lift(each.label(), each.tenths()));
      calibration.add(
          Series.of(
              each.label(),
              Mark.POINTS,
              calibration(each.tenths()),
              at -> pair.isPresent() ? wilson(at, scores.effectiveRows() / 10) : at));
    }
    List<Panel> panels = new ArrayList<>();
    panels.add(new Panel("ROC", share("false positive rate"), share("true positive rate"), roc));
    panels.add(liftPanel(lift));
    if (model.hasProbabilities()) {
      panels.add(
          new Panel(
              "Calibration", share("predicted probability"), share("observed share"), calibration));
    }
    page.figure(Figure.of(panels));
  }

  /** The share y of so many rows, with its 95% interval. */
  static Datum wilson(Datum at, double rows) {
    double share = Math.max(0, Math.min(1, at.y()));
    double pull = Z_95 * Z_95 / rows;
    double centre = (share + pull / 2) / (1 + pull);
    double half = Math.sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return new Datum(at.x(), share, centre - half, centre + half);
  }

  /** For a quantity. Lift needs one that cannot be negative. */
  private void addTenths() {
    List<Evaluation.Tenth> tenths = scores.evaluation().tenths();
    List<Datum> points = calibration(tenths);
    boolean lifts =
        scores.model().loss().labels() != LabelDomain.REAL && tenths.get(0).lift().isPresent();
    page.heading(lifts ? "Lift and calibration" : "Calibration");
    page.paragraph(
        "Each point is a tenth of %s, by their predictions.%s A model that predicts the mean is"
            + " calibrated if they lie on the diagonal.",
        scores.subject(), lifts ? " Lift is its mean over that of all rows." : "");
    double[] places = points.stream().mapToDouble(Datum::x).sorted().toArray();
    List<Panel> panels = new ArrayList<>();
    if (lifts) {
      panels.add(liftPanel(lift("", tenths)));
    }
    panels.add(
        new Panel(
            lifts ? "Calibration" : "",
            Axis.of("mean prediction", false),
            Axis.of("mean observed", false),
            List.of(
                diagonal(places[0], places[places.length - 1]),
                new Series("", Mark.POINTS, points))));
    page.figure(Figure.of(panels));
  }

  static List<Datum> calibration(List<Evaluation.Tenth> tenths) {
    return tenths.stream()
        .map(tenth -> Datum.at(tenth.predicted().orElse(Double.NaN), tenth.observed()))
        .toList();
  }

  private static List<Series> lift(String name, List<Evaluation.Tenth> tenths) {
    List<Datum> data =
        IntStream.range(0, tenths.size())
            .mapToObj(k -> Datum.at(k + 1, tenths.get(k).lift().orElse(Double.NaN)))
            .toList();
    return List.of(new Series(name, Mark.LINE, data), new Series(name, Mark.POINTS, data));
  }

  private static Panel liftPanel(List<Series> series) {
    Axis tenth = Axis.of("tenth, the highest first", false);
    return new Panel("Lift", tenth, Axis.of("lift", false).guided(1), series);
  }

  static Axis share(String label) {
    return Axis.of(label, false).between(-0.03, 1.03);
  }

  static Series diagonal(double from, double to) {
    return new Series("", Mark.GUIDE, List.of(Datum.at(from, from), Datum.at(to, to)));
  }

  /** Observed less predicted, on the response's scale, in a panel for each target. */
  private void addResiduals() {
    FittedModel model = scores.model();
    Samples rows = scores.rows();
    double[][] links = scores.links();
    int[] drawn = Thinning.sample(IntStream.range(0, rows.rows()).toArray(), MAX_DOTS);
    Family family = model.family();
    List<Panel> panels = new ArrayList<>();
    for (int target = 0; target < Math.min(MAX_TARGETS, links.length); target++) {
      double[] observed = model.joint().isPresent() ? rows.responses()[target] : rows.labels();
      List<Datum> dots = new ArrayList<>();
      for (int i : drawn) {
        double predicted = family.means(Vectors.of(links.length, k -> links[k][i]))[target];
        dots.add(Datum.at(predicted, observed[i] - predicted));
      }
      panels.add(
          new Panel(
              model.labels().isEmpty() ? "" : model.labels().get(target),
              Axis.of("prediction", false),
              Axis.of("residual", false).guided(0),
              List.of(new Series("", Mark.DOTS, dots))));
    }
    page.heading("Residuals")
        .paragraph(
            "Observed less predicted values on %s%s%s. A bend suggests a missing term, and a fan a"
                + " spread that changes with the prediction.",
            scores.subject(),
            Wording.when(
                drawn.length < rows.rows(),
                ", thinned at random to %s points",
                Wording.count(drawn.length)),
            Wording.when(links.length > MAX_TARGETS, ", for the first %s targets", MAX_TARGETS))
        .figure(Figure.of(panels));
  }

  /** A histogram of the score for each class. */
  private void addMargins(Classes classes) {
    double[] links = scores.links()[0];
    Samples rows = scores.rows();
    Bins bins = Bins.over(Arrays.stream(links), MARGIN_BINS);
    List<Series> series = new ArrayList<>();
    for (boolean positive : List.of(false, true)) {
      int[] own =
          IntStream.range(0, links.length)
              .filter(i -> (rows.labels()[i] > 0) == positive)
              .toArray();
      double[] weights = Vectors.select(rows.weights(), own);
      double[] masses = Vectors.scaled(1 / Vectors.sum(weights), weights);
      String label = positive ? classes.positive() : classes.negative();
      series.add(new Series(label, Mark.BARS, bins.density(Vectors.select(links, own), masses)));
    }
    Axis score = Axis.of("score", false).guided(0);
    page.heading("Margins")
        .paragraph(
            "This loss gives no probabilities. These are the scores of %s, by their true class; a"
                + " score above 0 stands for '%s'.",
            scores.subject(), classes.positive())
        .figure(Figure.of(score, Axis.of("density within the class", false), series));
  }
}
