package org.onsager.app.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class FigureTest {
  private static final String BLUE = "#0072b2";
  private static final Axis LINEAR = Axis.of("", false);
  private static final Axis LOG = Axis.of("", true);

  private static Figure figure(Axis y, Mark mark, Datum... data) {
    return new Figure(
        "", "", List.of(new Panel("", LINEAR, y, List.of(new Series("", mark, List.of(data))))));
  }

  private static List<Element> elements(Figure figure, String tag) throws Exception {
    Document document =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(figure.svg())));
    NodeList nodes = document.getElementsByTagName(tag);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
  }

  /** Each blue line as x, y, x, y and so on. */
  private static List<double[]> lines(Figure figure) throws Exception {
    return elements(figure, "polyline").stream()
        .filter(line -> line.getAttribute("stroke").equals(BLUE))
        .map(line -> Arrays.stream(line.getAttribute("points").split("[ ,]", -1)))
        .map(numbers -> numbers.mapToDouble(Double::parseDouble).toArray())
        .toList();
  }

  @Test
  void lineBreaksWhereThereIsNothingToShow() throws Exception {
    double[] heights = {1, 2, Double.NaN, 3, 4, 0, 5, 6};
    Datum[] data =
        IntStream.range(0, 8).mapToObj(i -> Datum.at(i, heights[i])).toArray(Datum[]::new);
    assertThat(lines(figure(LINEAR, Mark.LINE, data))).hasSize(2);
    assertThat(lines(figure(LOG, Mark.LINE, data))).hasSize(3);
  }

  @Test
  void logarithmicAxisSpacesDecadesEvenly() throws Exception {
    double[] line =
        lines(figure(LOG, Mark.LINE, Datum.at(0, 1), Datum.at(1, 10), Datum.at(2, 100))).get(0);
    assertThat(line[1] - line[3]).isPositive().isCloseTo(line[3] - line[5], within(0.02));
  }

  @Test
  void errorBarEndsAtItsInterval() throws Exception {
    double[] bar = lines(figure(LINEAR.between(0, 4), Mark.POINTS, Datum.around(0, 2, 1))).get(0);
    double[] line =
        lines(figure(LINEAR.between(0, 4), Mark.LINE, Datum.at(0, 1), Datum.at(0, 3))).get(0);
    assertThat(bar).isEqualTo(line);
  }

  @Test
  void pngHasTheLineWhereTheSvgHasIt() throws Exception {
    assumeTrue(
        Figure.pngObstacle().isEmpty() || Boolean.getBoolean("onsager.fonts.required"), "no fonts");
    Figure figure = figure(LINEAR, Mark.LINE, Datum.at(0, 0), Datum.at(1, 3), Datum.at(2, 1));
    double[] line = lines(figure).get(0);
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(figure.png()));
    int pixel = image.getRGB((int) (line[2] + line[4]), (int) (line[3] + line[5]));
    assertThat(String.format("#%06x", pixel & 0xffffff)).isEqualTo(BLUE);
  }

  @Test
  void everyMarkSurvivesExtremeData() throws Exception {
    double[][] cases = {
      {}, {0}, {5, 5}, {-1e308, 1e308}, {Double.MIN_VALUE, 1e308}, {1, 1 + 1e-15}
    };
    for (double[] heights : cases) {
      Datum[] data = Arrays.stream(heights).mapToObj(y -> Datum.at(y, y)).toArray(Datum[]::new);
      for (Mark mark : Mark.values()) {
        for (Axis axis : List.of(LINEAR, LOG)) {
          assertThat(figure(axis, mark, data).svg()).doesNotContain("NaN", "Infinity");
        }
      }
    }
  }

  @Test
  void textStaysText() throws Exception {
    String text = "<b>&\"%s\u0001";
    Series series = new Series(text, Mark.LINE, List.of(Datum.at(0, 0)));
    Axis axis = Axis.of(text, false);
    Figure figure = new Figure(text, text, List.of(new Panel(text, axis, axis, List.of(series))));
    assertThat(elements(figure, "text"))
        .filteredOn(element -> element.getTextContent().equals("<b>&\"%s "))
        .hasSize(6);
  }
}
