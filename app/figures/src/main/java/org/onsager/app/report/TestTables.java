package org.onsager.app.report;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.onsager.app.fit.Findings;
import org.onsager.app.result.Intervals;
import org.onsager.app.result.TermTest;
import org.onsager.core.Numbers;

/** The sections on tests of whole terms. */
final class TestTables {
  private TestTables() {}

  /** Those of a fit that has any. */
  static void addTo(HtmlReport page, Findings findings) {
    findings
        .intervals()
        .map(Intervals::termTests)
        .filter(tests -> !tests.isEmpty())
        .ifPresent(
            tests ->
                addTable(
                    page.heading("Whole terms")
                        .paragraph(
                            "Wald's test that a category, a spline or a product has no effect at"
                                + " all."),
                    tests));
    addHazards(page, findings.hazards());
  }

  /** The tests by term, if there are any. */
  private static void addHazards(HtmlReport page, Map<String, TermTest> tests) {
    if (!tests.isEmpty()) {
      page.heading("Proportional hazards")
          .paragraph(
              "The model takes each term to multiply the hazard by the same factor at all times. A"
                  + " small p says that its effect changes with time instead. These are score tests"
                  + " on the Kaplan–Meier scale of time.");
      addTable(page, tests);
    }
  }

  /** Any tests, each with its statistic. */
  private static void addTable(HtmlReport page, Map<String, TermTest> tests) {
    page.table(
        List.of("term", "χ²", "degrees of freedom", "p"),
        tests.entrySet().stream()
            .map(
                each ->
                    Arrays.<@Nullable Object>asList(
                        each.getKey(),
                        new HtmlReport.Numeral(Wording.number(each.getValue().statistic(), 4)),
                        each.getValue().degreesOfFreedom(),
                        new HtmlReport.Numeral(Numbers.rounded(each.getValue().p(), 2))))
            .toList(),
        20);
  }
}
