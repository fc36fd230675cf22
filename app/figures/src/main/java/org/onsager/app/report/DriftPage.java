package org.onsager.app.report;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.onsager.app.chart.CellChart;
import org.onsager.app.io.Build;
import org.onsager.app.model.Drifts;
import org.onsager.app.result.Drift;
import org.onsager.core.Message;

/** Draws the page of new rows beside the training rows. */
public final class DriftPage {
  private static final int OPEN_ROWS = 20;
  private static final int MAX_CARDS = 12;
  private static final int MAX_BANDS = 20;

  private DriftPage() {}

  /** The text of the page. The file's name has no folder. */
  public static String html(Drifts drifts, String fileName, Message.Style style) {
    HtmlReport page = new HtmlReport("Drift in " + fileName);
    drifts.notices().forEach(notice -> page.notice(notice.text(style)));
    page.paragraph(
            "%s beside the training rows, the largest change first. The population stability index"
                + " (PSI) is by custom small below 0.1, and large above 0.25. The prediction is on"
                + " the scale of the link.",
            Wording.count(drifts.rows(), "new row"))
        .table(
            List.of("input", "PSI", "outside the range", "missing", "unseen level"),
            drifts.inputs().stream()
                .map(
                    each ->
                        Arrays.<@Nullable Object>asList(
                            each.input(),
                            new HtmlReport.Numeral(Wording.number(each.psi())),
                            share(each.outside()),
                            share(each.missing()),
                            share(each.unseen())))
                .toList(),
            OPEN_ROWS);
    page.heading("Where the rows lie")
        .paragraph("The share of the rows in each band or level, in training and now.");
    page.cards(
        () -> drifts.inputs().stream().limit(MAX_CARDS).forEach(each -> addCard(page, each)));
    return page.paragraph("Made by Onsager %s.", Build.version()).html();
  }

  private static void addCard(HtmlReport page, Drift drift) {
    double most =
        drift.bands().stream()
            .mapToDouble(band -> Math.max(band.training(), band.now()))
            .max()
            .orElse(1);
    page.card(
        drift.input(),
        "PSI " + Wording.number(drift.psi()),
        () ->
            page.table(
                List.of("at", "training", "now", "change"),
                drift.bands().stream()
                    .map(
                        band -> {
                          double change = (band.now() - band.training()) / most;
                          return Arrays.<@Nullable Object>asList(
                              band.at(),
                              share(band.training()),
                              share(band.now()),
                              CellChart.interval(Math.min(0, change), change, Math.max(0, change)));
                        })
                    .toList(),
                MAX_BANDS));
  }

  private static HtmlReport.Numeral share(double share) {
    return new HtmlReport.Numeral(Wording.percent(share));
  }
}
