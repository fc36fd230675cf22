package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PredictCommandTest extends CommandFixture {
  /** y = 1 + 2x + 10 where g is b. */
  private static final String EXACT = "x,g,y|0,a,1|1,a,3|2,a,5|5,b,21";

  @Test
  void matchesColumnsByName() {
    fit(EXACT, "--penalty none").succeeded();
    double[] batch = column(predict(EXACT, ""), "prediction");
    assertThat(batch).containsExactly(new double[] {1, 3, 5, 21}, CLOSE);
    assertThat(column(predict("note;G;x|anything;b;5,0", ""), "prediction"))
        .containsExactly(batch[3]);
    predict("x|1", "").refused("new.csv", "'g'");
    predict("x,g|1,a|1,c", "--unseen error").refused("row 2", "'g'", "'c'");
    predict("1 1:2", "").refused("LIBSVM");
    assertThat(predict("x,g", "").json()).isEmpty();
  }

  @Test
  void singleColumnWithDecimalCommas() {
    fit(D, "--lambda 0.5").succeeded();
    assertThat(column(predict("x|1,5|2,5", ""), "link"))
        .containsExactly(new double[] {5.25, 6.75}, CLOSE);
  }

  @Test
  void missingCellsAreRefusedSkippedOrFilledFromTraining() {
    fit(EXACT, "--penalty none").succeeded();
    String gaps = "x,g|NA,a|1,|1,a";
    predict(gaps, "").refused("row 1", "'x'", "--missing");
    assertThat(
            predict(gaps, "--missing drop")
                .json()
                .valueStream()
                .map(row -> row.get("prediction").isNull()))
        .containsExactly(true, true, false);
    assertThat(column(predict(gaps, "--missing mean"), "link"))
        .containsExactly(new double[] {5, 5.5, 3}, CLOSE);
    fit(EXACT, "--penalty none --missing mean").succeeded();
    assertThat(column(predict(gaps, ""), "link")).containsExactly(new double[] {5, 5.5, 3}, CLOSE);
  }

  @Test
  void classifierGivesLabelsAndProbabilities() {
    String data = "x,y|0,no|0,no|0,yes|1,no|1,yes|1,yes";
    fit(data, "--penalty none").succeeded();
    Run run = predict("x|0|1", "");
    assertThat(run.json().findValuesAsString("prediction")).containsExactly("no", "yes");
    assertThat(column(run, "probability")).containsExactly(new double[] {1.0 / 3, 2.0 / 3}, CLOSE);
    fit(
            data.replace("no", "0").replace("yes", "1"),
            "--loss squared-hinge --penalty ridge --lambda 0.1")
        .succeeded();
    JsonNode row = predict("x|0", "").json().get(0);
    assertThat(row.propertyNames()).containsExactly("prediction", "link");
    assertThat(row.get("prediction").intValue()).isZero();
  }

  @Test
  void libsvmBaseAndWidthComeFromTheModel() {
    fit(file("d.svm", "1|3 0:1|4 1:1|6 0:1 1:1"), "--penalty none").succeeded();
    Run run = predict("0 1:2|1:1 7:5", "");
    assertThat(column(run, "link")).containsExactly(new double[] {7, 4}, CLOSE);
    assertThat(run.err()).contains("Ignored 1 value");
    predict("a,b|1,2", "").refused("LIBSVM");
    fit(file("d.svm", "1|3 1:1|5 1:2"), "--penalty none").succeeded();
    predict("0 0:1", "").refused("index 0");
  }

  @Test
  void csvOutputHoldsNoFormula() {
    fit("x,y|0,=a|0,=a|0,@b|1,=a|1,@b|1,@b", "--penalty none").succeeded();
    Path output = folder.resolve("out.csv");
    run(
            "--keep +id",
            "predict",
            model(),
            file("new.csv", "+id,x|=1+1,0|-5,1|\"é,1\",1"),
            "--output",
            output)
        .succeeded();
    assertThat(output)
        .content(java.nio.charset.StandardCharsets.UTF_8)
        .startsWith("'+id,prediction,link,probability\n'=1+1,'=a,-0.693147")
        .contains("\n-5,'@b,0.693147", "\n\"é,1\",'@b,");
  }

  @Test
  void outputIsWholeOrAbsentAndNeverAnInput() {
    fit(D, "--lambda 0.5").succeeded();
    Path data = file("new.csv", "x" + "|1".repeat(20_000) + "|oops");
    Path output = file("out.csv", "earlier");
    Run.of("predict", model(), data, "--output", output).refused("row 20001");
    assertThat(output).hasContent("earlier");
    assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
    Run.of("predict", model(), data, "--output", folder.resolve("./new.csv"))
        .refused("replace the input");
    Run.of("predict", model(), data, "--output", model()).refused("replace the input");
  }

  @Test
  void longTablesKeepEveryRow() {
    fit(D, "--lambda 0.5").succeeded();
    assertThat(
            Run.of("predict", model(), file("new.csv", "x" + "|1".repeat(2500))).succeeded().out())
        .hasLineCount(2501)
        .endsWith("       4.5   4.5\n");
  }
}
