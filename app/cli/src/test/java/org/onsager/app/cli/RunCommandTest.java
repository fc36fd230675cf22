package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.app.Onsager;
import org.onsager.app.chart.Figure;
import tools.jackson.databind.JsonNode;

class RunCommandTest extends CommandFixture {
  private static String sample(String name) throws IOException {
    return Files.readString(ReferenceRow.FOLDER.resolve("files").resolve(name));
  }

  private Run experiment(String text, String flags) {
    return run(flags, "run", file("trial.toml", text), "--out", folder.resolve("out"));
  }

  private Run experiment(String text) {
    return experiment(text, "--format json");
  }

  private Path output(String ending) {
    return folder.resolve("out/trial." + ending);
  }

  @Test
  void seriesOverridesPanelOverridesTopLevel() throws IOException {
    Run run = experiment(sample("experiment-version-1.toml"));
    List<String> simulated = new ArrayList<>();
    for (JsonNode row : run.json()) {
      double alpha = row.get("alpha").doubleValue();
      double lambda = row.get("lambda").doubleValue();
      if (row.get("method").stringValue().equals("theory")) {
        double shrunk = Math.pow(lambda / (Math.max(1, alpha) + lambda), 2);
        assertThat(row.get("mse").doubleValue())
            .isCloseTo(Math.max(0, 1 - alpha) + Math.min(1, alpha) * shrunk, CLOSE);
      } else {
        simulated.add(alpha + "@" + lambda);
      }
    }
    assertThat(simulated)
        .containsExactly("0.5@1.0", "2.0@1.0", "4.0@7.0", "0.5@3.0", "2.0@3.0", "4.0@7.0");
    assertThat(Files.readAllLines(output("csv"))).hasSize(1 + 10 + 6);
    assertThat(Files.readString(output("html")))
        .contains(">Overridden</text>")
        .doesNotContain("src=", "href=");
    assertThat(Files.exists(output("png"))).isEqualTo(Figure.pngObstacle().isEmpty());
  }

  @Test
  void resumesToTheSameFilesWhereverItWasCut() throws IOException {
    String text = sample("experiment-version-1.toml");
    experiment(text).succeeded();
    byte[] saved = Files.readAllBytes(output("jsonl"));
    String table = Files.readString(output("csv"));
    String report = Files.readString(output("html"));
    for (int length : new int[] {10, saved.length / 3, saved.length - 1}) {
      Files.write(output("jsonl"), Arrays.copyOf(saved, length));
      assertThat(experiment(text).succeeded().err().contains("Reused")).isEqualTo(length > 10);
      assertThat(Files.readString(output("csv"))).isEqualTo(table);
      assertThat(Files.readString(output("html"))).isEqualTo(report);
      assertThat(Files.size(output("jsonl"))).isEqualTo(saved.length);
    }
  }

  @Test
  void reusesOnlyPointsThatStillApply() {
    String text = "alpha = 2|lambda = 1|theory = false|size = 10|";
    experiment(text).succeeded();
    assertThat(experiment(text + "title = 'New'|y = 'q'").err()).contains("Reused 1 ");
    for (String change :
        List.of("trials = 3", "seed = 1", "solver = 'fista'", "teacher = 'sign'", "trace = true")) {
      assertThat(experiment(text + change).succeeded().err()).as(change).isEmpty();
    }
    assertThat(experiment(text + "seed = 5", "--seed 1").err()).contains("Reused 1 ");
  }

  @Test
  void followsAMatrixBesideTheExperimentAndNeverReplacesIt() {
    String text = "ensemble = 'empirical:file=trial.csv'|lambda = 1";
    file("trial.csv", "a,b|1,0|0,1");
    assertThat(column(experiment(text), "mse")[0]).isCloseTo(0.25, CLOSE);
    file("trial.csv", "a,b|2,0|0,2");
    assertThat(column(experiment(text), "mse")[0]).isCloseTo(0.04, CLOSE);
    Run.of("run", folder.resolve("trial.toml"), "--out", folder).refused("replace the input");
  }

  @Test
  void readsResultsOfVersion1() throws IOException {
    Files.createDirectory(folder.resolve("out"));
    String saved = sample("results-version-1.jsonl");
    String text = "ensemble = 'orthogonal'|alpha = 1|lambda = 1";
    Files.writeString(output("jsonl"), saved);
    assertThat(experiment(text).succeeded().err()).as("from another release").isEmpty();
    Files.writeString(output("jsonl"), saved.replace("0.0.1", Onsager.version()));
    Run run = experiment(text);
    assertThat(run.err()).contains("Reused 1 ");
    assertThat(column(run, "mse")[0]).isCloseTo(0.25, CLOSE);
    Files.writeString(output("jsonl"), saved.replace("\"version\":1", "\"version\":2"));
    experiment(text).refused("version 1");
    Files.writeString(output("jsonl"), "my notes\n");
    experiment(text).refused("not a file of Onsager's results");
  }

  @Test
  void unconvergedRowsAreWrittenAndFailTheRunUnlessAllowed() throws IOException {
    String text = "penalty = 'none'|alpha = [0.5, 2]|";
    assertThat(experiment(text).code()).isEqualTo(3);
    assertThat(Files.readString(output("html"))).contains("1 of 2 rows");
    assertThat(experiment(text + "allow-unconverged = true").succeeded().err()).contains("1 of 2");
  }

  @Test
  void textStaysTextAndAnEditorsHabitsDoNoHarm() throws IOException {
    experiment("\uFEFFtitle = '<i>'\r|alpha = 1\r|lambda = 1\r|[[series]]\r|label = '=1+<i>'")
        .succeeded();
    assertThat(Files.readString(output("html"))).doesNotContain("<i>").contains("&#60;i&#62;");
    assertThat(Files.readString(output("csv"))).contains("'=1+<i>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "alhpa = 1; the top level: Unknown key 'alhpa'. Did you mean 'alpha'?",
        "alpha = 1|[[panel]]|[[panel]]|[[panel.series]]|los = 1; series 1 of panel 2: Unknown key",
        "alpha = 1|loss = 'hing'|[[series]]|loss = 'hinge'; key 'loss' of the top level",
        "alpha = 1|trials = 2.7; key 'trials' of the top level: It must be a whole number",
        "alpha = nan; finite",
        "alpha = '1..2/1000000000'; limit",
        "alpha = 1|lambda = 0.1..3/30; near line 2",
        "alpha = 1|alpha = 2; not valid TOML",
        "version = 2|future = 1; reads version 1",
        "alpha = 1|[series]; [[series]]",
        "alpha = 1|y = 'angel'; Did you mean 'angle'",
        "alpha = 1|y-scale = 'log'|y-range = [0, 1]; above 0",
        "alpha = 1|[[series]]|[[series]]; its own 'label'",
        "alpha = 1|[[panel]]|[[panel]]|teacher = 'linear'|[[series]]|loss = 'hinge'; 1 in panel 2",
        "alpha = 1|size = 100000000|solver = 'newton'; Lower the size",
        "``; 'alpha', the number",
      })
  void refusesBeforeAnyWork(String text, String words) {
    experiment(text).refused("trial.toml", words);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void everyExampleIsValid() throws IOException {
    Onsager onsager = Onsager.create();
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("onsager.root"), "examples"))) {
      List<Path> examples = files.filter(file -> file.toString().endsWith(".toml")).toList();
      Path standIn = file("arm.csv", rows("x,thetadd3", 5000, i -> i % 7 + "," + i % 11));
      assertThat(examples)
          .map(
              file ->
                  onsager.experiment(
                      file,
                      OptionalLong.empty(),
                      Optional.of(standIn).filter(data -> file.endsWith("pumadyn.toml"))))
          .hasSizeGreaterThanOrEqualTo(8);
      assertThat(Files.readString(examples.get(0).resolveSibling("../docs/theory/gallery.md")))
          .contains(examples.stream().map(file -> "run examples/" + file.getFileName()).toList());
    }
  }
}
