package org.onsager.app.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.TermAxis;
import org.onsager.scorer.row.CalendarField;

/** Reads the cards of hand-made terms as a person would: by the labels of their axes. */
class TermCardTest {
  private static final Feature X =
      new Feature.Numeric("x", 0, false, true, false, Feature.Range.around(0, 100));
  private static final Feature.Category G =
      new Feature.Category(
          "g",
          IntStream.range(0, 2000).mapToObj(k -> "<" + k).toList(),
          Collections.nCopies(2000, 5e-4),
          false,
          false,
          true);
  private static final Layout LAYOUT =
      new Layout.Named(List.of(X, G), Optional.empty(), true, Conventions.USUAL);

  private static TermAxis axis(TermAxis.Shape shape, double... knots) {
    return TermAxis.ofNumber(X, 0, shape, knots);
  }

  private static String card(
      List<TermAxis> axes, IntToDoubleFunction values, IntToDoubleFunction shares) {
    int size = axes.stream().mapToInt(TermAxis::cells).reduce(1, (a, b) -> a * b);
    TermCard card =
        new TermCard(
            new AdditiveTerm(
                axes,
                Vectors.of(size, values),
                Vectors.filled(size, 0.1),
                Vectors.of(size, shares),
                0,
                1,
                1),
            LAYOUT);
    HtmlReport page = new HtmlReport("");
    card.addTo(page, TermCard.range(List.of(card)), false);
    return page.html().substring(page.html().indexOf("<figure"));
  }

  private static List<double[]> shapes(String html, String pattern) {
    return Pattern.compile(pattern)
        .matcher(html)
        .results()
        .map(
            found ->
                Arrays.stream(found.group(1).split("[ ,]", -1))
                    .mapToDouble(Double::parseDouble)
                    .toArray())
        .toList();
  }

  /** Where a label of the lower axis stands. */
  private static double across(String html, String label) {
    return shapes(html, "translate\\((.*)\\)\" text-anchor=\"middle\".*>" + label + "<").get(0)[0];
  }

  /** The same for the upright one, whose labels stand 4 pixels below their lines. */
  private static double up(String html, String label) {
    return shapes(html, "translate\\((.*)\\)\" text-anchor=\"end\".*>" + label + "<").get(0)[1] - 4;
  }

  /** The first colour's, which follows any sample in the legend. */
  private static double[] line(String html) {
    List<double[]> lines =
        shapes(
            html,
            "<polyline points=\"([^\"]*)\" fill=\"none\" stroke=\"#0072b2\" stroke-width=\"1.8");
    return lines.get(lines.size() - 1);
  }

  @Test
  void aSkewedInputIsSpreadAndItsCurveStaysTrue() {
    double[] knots = {0, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 100_000};
    String html =
        card(
            List.of(axis(TermAxis.Shape.CURVE, knots)),
            k -> k == 12 ? -2 : knots[k] < 1000 ? 0 : k == 9 ? 2 : 4,
            k -> 1 / 13.0);
    assertThat(html).contains("x (uneven scale)", ">missing<", "missing in 7.7%");
    assertThat(across(html, "1000") - across(html, "0"))
        .isGreaterThan((across(html, "missing") - across(html, "0")) / 3);
    double[] line = line(html);
    int at =
        Vectors.where(
            line.length, k -> k % 2 == 0 && Math.abs(line[k] - across(html, "1000")) < 0.02)[0];
    assertThat(line[at + 1]).isCloseTo(up(html, "2"), within(0.02));
    assertThat(
            shapes(html, "<polygon points=\"([^\"]*)\" fill=\"#0072b2\" fill-opacity=\"1.0")
                .get(0)[1])
        .as("the top of the missing cell's marker")
        .isCloseTo(up(html, "−2") - 3.4, within(0.02));
  }

  @Test
  void stepsRiseAtTheirEdges() {
    String html = card(List.of(axis(TermAxis.Shape.STEPS, 30, 65)), k -> k == 1 ? 1 : 0, k -> 0.25);
    double[] line = line(html);
    assertThat(Arrays.copyOfRange(line, 2, 10))
        .containsExactly(
            new double[] {
              across(html, "30"), up(html, "0"), across(html, "30"), up(html, "1"),
              across(html, "65"), up(html, "1"), across(html, "65"), up(html, "0")
            },
            within(0.02));
  }

  @Test
  void ofThousandsOfLevelsThoseThatMatterAreListedByEffect() {
    String html =
        card(
            List.of(TermAxis.ofLevels(G, 2)),
            k -> k == 1500 ? 3 : k == 7 ? -2 : k % 5 / 100.0,
            k -> 5e-4);
    List<String> names =
        Pattern.compile("\"name\">([^<]*)<")
            .matcher(html)
            .results()
            .map(found -> found.group(1))
            .toList();
    assertThat(names).hasSize(12).startsWith("&#60;1500", "&#60;4").endsWith("&#60;7");
    assertThat(html)
        .contains("1,988 other levels, with 99.4% of the rows, have effects from 0 to 0.04");
  }

  @Test
  void aHeatMapColoursEachCellUnderItsLabelsAndGreysThoseWithoutRows() {
    Feature.Category few =
        new Feature.Category(
            "g", List.of("a", "b", "c", "d", "e"), Collections.nCopies(5, 0.2), false, false, true);
    // Five knots and the missing cell, for each level.
    String html =
        card(
            List.of(TermAxis.ofLevels(few, 2), axis(TermAxis.Shape.CURVE, 10, 20, 30, 40, 50)),
            k -> k == 1 ? 5 : k == 6 * 3 + 5 ? -5 : k == 6 * 4 ? 99 : 0,
            k -> k == 6 * 4 ? 0 : 1 / 29.0);
    Map.of(
            "96142a",
            List.of("20", "a"),
            "0b4a85",
            List.of("missing", "d"),
            "c4c7cb",
            List.of("10", "e"))
        .forEach(
            (colour, labels) -> {
              double[] box = shapes(html, "<polygon points=\"([^\"]*)\" fill=\"#" + colour).get(0);
              assertThat(across(html, labels.get(0))).isBetween(box[0], box[2]);
              assertThat(up(html, labels.get(1))).isBetween(box[1], box[5]);
            });
    assertThat(html).contains(">−5<", ">5<", ">no rows<");
  }

  @Test
  void aTermOfThreeHasAPanelForEachValueOfTheFirst() {
    TermAxis two =
        TermAxis.ofNumber(
            new Feature.Numeric("w", 0), 0, TermAxis.Shape.CURVE, new double[] {0, 1});
    String[] panels =
        card(
                List.of(two, TermAxis.ofPart("x", 0, CalendarField.WEEKDAY), two),
                k -> k == 14 + 2 * 2 ? 1 : 0,
                k -> 1 / 28.0)
            .split("<svg xmlns", -1);
    assertThat(panels).hasSize(3);
    assertThat(panels[2]).containsPattern("bold.*>w = 1<");
    assertThat(line(panels[1])[5]).isCloseTo(up(panels[1], "0"), within(0.02));
    assertThat(Arrays.copyOfRange(line(panels[2]), 4, 6))
        .containsExactly(new double[] {across(panels[2], "Wed"), up(panels[2], "1")}, within(0.02));
  }
}
