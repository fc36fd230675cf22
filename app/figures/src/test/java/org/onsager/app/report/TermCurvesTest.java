package org.onsager.app.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.onsager.app.chart.Series;
import org.onsager.app.model.ModelReader;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.scorer.model.Layout;

class TermCurvesTest {
  @Test
  void aCurveIsTheLinkLessThatOfTheAverageRow() throws IOException {
    Path sample =
        Path.of(
            System.getProperty("onsager.root"), "reference/files/expanded-model-version-2.json");
    Layout layout =
        ModelReader.read(
            Files.readString(sample),
            new Context(Catalogue.load(), LinearAlgebra.portable()),
            (model, provenance) -> model.schema().layout());
    // The link is x + 3·bump in January, and 10 more in February, where the slope is 3.
    TermCurves curves = new TermCurves((Layout.Named) layout, new double[] {1, 3, 10, 2, 0});
    assertThat(curves.views()).containsExactly(List.of("x", "month(day)"), List.of("month(day)"));
    double average = 1 + 2 + (10 + 2) / 2.0;

    List<Series> byMonth = curves.panel(curves.views().get(0)).series();
    assertThat(byMonth).map(Series::name).containsExactly("month(day) = Jan", "month(day) = Feb");
    assertThat(heights(byMonth.get(0), 0, 60, 120))
        .containsExactly(new double[] {0 - average, 3 - average, 2 - average}, within(1e-12));
    assertThat(heights(byMonth.get(1), 0, 60, 120))
        .containsExactly(new double[] {10 - average, 15 - average, 16 - average}, within(1e-12));
    assertThat(heights(curves.panel(curves.views().get(1)).series().get(0), 0, 1))
        .containsExactly(new double[] {-6, 6}, within(1e-12));
  }

  private static double[] heights(Series series, int... places) {
    return Arrays.stream(places).mapToDouble(k -> series.data().get(k).y()).toArray();
  }
}
