package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.filter.NuMethod;
import org.onsager.algorithms.kernel.MaternKernel;
import org.onsager.app.data.DataFile;
import org.onsager.app.read.MatrixTable;
import org.onsager.core.InvalidInputException;
import org.onsager.regularizers.ElasticNet;

class ModelFileTest {
  private static final Path ROOT = Path.of(System.getProperty("onsager.root"));
  private static final Path VERSION_1 = ROOT.resolve("reference/files/model-version-1.json");

  private static final Path KERNEL_VERSION_1 =
      VERSION_1.resolveSibling("kernel-model-version-1.json");
  private final Onsager onsager = Onsager.create();
  @TempDir Path folder;

  @Test
  void savedModelPredictsIdenticalValues() throws Exception {
    DataFile data = DataFile.of(ROOT.resolve("examples/data/wdbc.csv"));
    Model fitted =
        onsager.fit(data).target("benign").penalty(new ElasticNet(0.3)).lambda(0.01).run().model();
    Path file = folder.resolve("model.json");
    fitted.save(file);
    Model loaded = onsager.load(file);

    assertThat(loaded.predict(data)).hasSize(569).isEqualTo(fitted.predict(data));
    assertThat(loaded.provenance()).isEqualTo(fitted.provenance());
    assertThat(loaded.provenance().data().sha256())
        .contains(
            HexFormat.of()
                .formatHex(
                    MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(data.path()))));
  }

  @Test
  void savedKernelModelPredictsIdenticalValues() {
    DataFile data = DataFile.of(ROOT.resolve("examples/data/diabetes.csv"));
    Model fitted =
        onsager
            .fit(data)
            .target("y")
            .filter(new NuMethod(1))
            .kernel(new MaternKernel(2.5))
            .centers(40)
            .run()
            .model();
    fitted.save(folder.resolve("model.json"));
    Model loaded = onsager.load(folder.resolve("model.json"));
    List<PredictedRow> rows = loaded.predict(data);
    assertThat(rows).hasSize(442).isEqualTo(fitted.predict(data));
    assertThat(loaded.provenance()).isEqualTo(fitted.provenance());
    assertThat(
            loaded.predict(MatrixTable.read(data).selectColumns(IntStream.range(0, 10).toArray())))
        .isEqualTo(rows.stream().map(row -> row.prediction().orElseThrow()).toList());
  }

  @Test
  void readsAndRewritesAKernelModelOfVersion1() throws IOException {
    Model model = onsager.load(KERNEL_VERSION_1);
    Path rows = Files.writeString(folder.resolve("rows.csv"), "batch,dose\n9,5\n");
    // The dose becomes 2, which is 2 and 1 away from the centres.
    assertThat(model.predict(DataFile.of(rows)).get(0).prediction().orElseThrow().link())
        .isCloseTo(10 + 3 * Math.exp(-0.5) - Math.exp(-0.125), within(1e-13));
    model.save(folder.resolve("again.json"));
    assertUpgraded(Files.readString(folder.resolve("again.json")), KERNEL_VERSION_1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "gaussian:width=2 # periodic # Unknown kernel 'periodic'",
        "[3, -1] # [3] # a coefficient per centre",
        "\"scales\": [2] # \"scales\": [0] # 'predictor.scales' must be positive",
        "\"name\": \"dose\" # \"name\": \"age\" # predictor.columns[0]"
      })
  void readsKernelModelsStrictly(String original, String changed, String message)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("bad.json"),
            Files.readString(KERNEL_VERSION_1).replace(original, changed));
    assertThatThrownBy(() -> onsager.load(file))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("bad.json", message);
  }

  @Test
  void readsAndRewritesVersion2() throws IOException {
    Path sample = VERSION_1.resolveSibling("model-version-2.json");
    Model model = onsager.load(sample);
    Path rows =
        Files.writeString(
            folder.resolve("rows.csv"), "1970-01-11,NA,4,2,0\n1970-01-01,,-999,1,0\n");

    assertThat(
            model.predict(rows).stream()
                .mapToDouble(row -> row.prediction().orElseThrow().link())
                .toArray())
        .containsExactly(
            new double[] {-1 + 0.125 * 10 + 0.25 + 0.5 * 4 + Math.log(2), -1 - 0.75 + 0.5 * 3 + 2},
            within(1e-14));
    model.save(folder.resolve("again.json"));
    assertUpgraded(Files.readString(folder.resolve("again.json")), sample);
  }

  @Test
  void readsAndRewritesWhatAModelKeepsOfItsRows() throws IOException {
    Path sample = VERSION_1.resolveSibling("training-model-version-2.json");
    Model model = onsager.load(sample);
    // The mean is 4 in the second band, and the level is halfway between the last two.
    Prediction prediction = model.withInterval(0.7).withExplanations().predict(2.0);
    assertThat(prediction.interval().orElseThrow().low()).isCloseTo(4 - 2 * 1.25, within(1e-12));
    assertThat(prediction.interval().orElseThrow().high()).isCloseTo(4 + 2 * 1.5, within(1e-12));
    assertThat(prediction.explanation().orElseThrow().shares())
        .containsEntry("1", 1.5 * Math.log(2));
    assertUpgraded(model.toJson(), sample);
    for (String damage : List.of("\"constants\": [0.5, 1]", "\"constants\": [0.5], \"extra\": 1")) {
      String text = Files.readString(sample).replace("\"constants\": [0.5]", damage);
      assertThatThrownBy(() -> onsager.parseModel(text)).isInstanceOf(InvalidInputException.class);
    }
  }

  @Test
  void readsAndRewritesVersion1() throws IOException {
    Model model = onsager.load(VERSION_1);
    Path rows = Files.writeString(folder.resolve("rows.csv"), "site,dose\nsouth,4\n");
    Prediction prediction = model.predict(DataFile.of(rows)).get(0).prediction().orElseThrow();
    assertThat(prediction.link()).isEqualTo(-1 + 0.5 * 4 + 0.25);
    assertThat(prediction.label()).contains("yes");
    model.save(folder.resolve("again.json"));
    assertUpgraded(Files.readString(folder.resolve("again.json")), VERSION_1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "\"version\": 1 # \"version\": 99 # version 99",
        "\"version\": 1 # \"version\": 1.5 # whole number",
        "\"loss\" # \"los\" # Did you mean 'loss'",
        "logistic # exponential # Unknown loss 'exponential'",
        "logistic # squared # schema.classes",
        "\"dose\": 0.5 # \"dose\": \"0.5\" # predictor.coefficients.dose",
        "\"dose\": 0.5 # \"dose\": 1e999 # finite number",
        "\"dose\": 0.5 # \"dose\": 0.5, \"dose\": 1 # not valid JSON",
        "\"dose\": 0.5 # \"dose\": 0.5, \"age\": 1 # one for each",
        "\"intercept\": -1, # `` # 'predictor.intercept' is missing",
        "\"seed\": 0 # \"seed\": 0}}} { # not valid JSON"
      })
  void readsStrictly(String original, String changed, String message) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("bad.json"), Files.readString(VERSION_1).replace(original, changed));
    assertThatThrownBy(() -> onsager.load(file))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("bad.json", message);
  }

  /** Saving an older file adds the formulas of version 3, and changes nothing else. */
  static void assertUpgraded(String text, Path older) throws IOException {
    assertThat(text.replaceAll(" *\"(family|formula)\": \\{[^}]*},\n", ""))
        .isEqualTo(Files.readString(older).replaceFirst("\"version\": \\d", "\"version\": 3"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "model-version-3.json",
        "additive-model-version-3.json",
        "spells-model-version-3.json",
        "ordinal-model-version-3.json"
      })
  void readsAndRewritesVersion3(String name) throws IOException {
    String text = Files.readString(ROOT.resolve("reference/files").resolve(name));
    assertThat(onsager.parseModel(text).toJson()).isEqualTo(text);
  }
}
