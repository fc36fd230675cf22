package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.OptionMap;
import org.onsager.app.io.Options;
import org.onsager.app.plugin.JarBuilder;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.read.Formula;
import org.onsager.app.read.Inputs;
import org.onsager.app.read.Roles;
import org.onsager.app.read.Table;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.scorer.model.Layout;

/** Terms from Java, in the model file, and from a plugin. */
class ExpandedModelTest {
  private static final Path ROOT = Path.of(System.getProperty("onsager.root"));
  private static final Path SAMPLE = ROOT.resolve("reference/files/expanded-model-version-2.json");
  private static final Path TRAIN = ROOT.resolve("reference/expansions/train.csv");
  private static final Onsager ONSAGER = Onsager.create();

  @TempDir Path folder;

  private static double[] links(List<PredictedRow> rows) {
    return rows.stream().mapToDouble(row -> row.prediction().orElseThrow().link()).toArray();
  }

  @Test
  void readsAndRewritesTheSample() throws IOException {
    Model model = ONSAGER.load(SAMPLE);
    Path rows =
        Files.writeString(folder.resolve("rows.csv"), "x,day\n1,2024-02-10\n-1,2024-01-10\n");
    // On knots 0, 1, 2 the bump is 2/3 at 1, and has slope 1 at 0.
    assertThat(links(model.predict(rows)))
        .containsExactly(
            new double[] {1 + 2 + 3 * 2 / 3.0 + 5 + 7 + 11 * 2 / 3.0, 1 - 2 - 3}, within(1e-13));
    model.save(folder.resolve("again.json"));
    ModelFileTest.assertUpgraded(Files.readString(folder.resolve("again.json")), SAMPLE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "\"knots\": [0, 1, 2] # \"knots\": [0, 2] # 'knots' must be 3 numbers",
        "\"knots\": [0, 1, 2] # \"knots\": [0, 2, 1] # must ascend",
        "spline:df=2 # wavelet # Unknown expansion 'wavelet'",
        "\"argument\": \"x\" # \"argument\": \"z\" # schema.terms.functions[0].argument",
        "\"Jan\" # \"January\" # functions[1].levels",
        "\"references\": [] # \"references\": [\"x\"] # products[0].references"
      })
  void readsTermsStrictly(String original, String changed, String message) throws IOException {
    assertThatThrownBy(
            () -> ONSAGER.parseModel(Files.readString(SAMPLE).replace(original, changed)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aLoadedModelPredictsTheSameBitsFromAFileOrARow() throws IOException {
    Model fitted =
        ONSAGER
            .fit(TRAIN)
            .target("y")
            .ignore("w", "base", "price", "size")
            .expand("poly(temp,3)*region", "spline(log(price),3), weekday(when)")
            .lambda(0.01)
            .run()
            .model();
    Model loaded = ONSAGER.parseModel(fitted.toJson());
    assertThat(loaded.predict(TRAIN)).isEqualTo(fitted.predict(TRAIN));
    assertThat(loaded.inputs())
        .containsExactly(
            "when", "temp", "price", "open", "region=east", "region=north", "region=west");
    Path row =
        Files.writeString(
            folder.resolve("row.csv"), "when,temp,price,open,region\n1970-01-11,20,3,1,north\n");
    assertThat(loaded.predict(10, 20, 3, 1, 0, 1, 0).link())
        .isCloseTo(links(loaded.predict(row))[0], within(1e-12));
    assertThatThrownBy(() -> loaded.predict(10, 20, 3, 1, 1, 1, 0))
        .hasMessageContaining("'region' must be 1 for one level");
    assertThatThrownBy(() -> loaded.predict(10, 20, -3, 1, 0, 1, 0))
        .hasMessageContainingAll("Row 1", "'price' is -3");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void expandsAMatrixInMemory(boolean sparse) {
    // The last row has no weight, and no logarithm.
    double[] a = Vectors.of(21, i -> i == 20 ? -1 : 1 + i % 7);
    double[] b = Vectors.of(21, i -> i % 3);
    SparseBuilder builder = SparseMatrix.builder();
    IntStream.range(0, 21).forEach(i -> builder.add(i, 0, a[i]).add(i, 1, b[i]));
    Samples samples =
        Samples.of(
                sparse ? builder.build(21, 2) : DenseMatrix.wrapColumns(21, a, b),
                Vectors.of(21, i -> 2 * a[i] * b[i] - 3 * Math.log(Math.abs(a[i]))))
            .withWeights(Vectors.of(21, i -> i == 20 ? 0 : 1));
    Model model = ONSAGER.fit(samples).expand("x1*x2, log(x1)").lambda(0).run().model();
    assertThat(model.coefficients().get("x1*x2")).isCloseTo(2, within(1e-8));
    assertThat(model.predict(10, 5).value()).isCloseTo(100 - 3 * Math.log(10), within(1e-7));
    assertThatThrownBy(() -> ONSAGER.fit(samples).expand("x1*x3").run())
        .hasMessageContainingAll("'x1*x3' of expand(...)", "Unknown column 'x3'");
  }

  private static Inputs.Encoded encode(Path data, String terms) {
    Formula formula =
        Formula.parse(List.of(terms), new Context(ONSAGER.catalogue(), LinearAlgebra.portable()));
    Roles roles = new Roles(OptionMap.EMPTY.with(Options.TARGET, List.of("y")), formula);
    return Table.read(DataFile.of(data), roles, notice -> {}).inputs().encode(name -> false, true);
  }

  @Test
  void aProductOfCategoriesIsSparse() {
    Matrix matrix = encode(TRAIN, "hour(when)*region").matrix();
    assertThat(matrix).isInstanceOf(SparseMatrix.class);
    assertThat(matrix.storedEntries()).isLessThanOrEqualTo(240 * (8 + 2));
  }

  @Test
  void everyColumnIsInOneGroup() {
    Layout layout = encode(TRAIN, "spline(temp,3)*size, log(price)").layout();
    Map<String, List<String>> groups = layout.groups();
    assertThat(groups.values().stream().flatMap(List::stream))
        .containsExactlyInAnyOrderElementsOf(layout.names());
    assertThat(groups.keySet())
        .containsExactly(
            "when",
            "spline(temp,3)",
            "price",
            "open",
            "region",
            "size",
            "w",
            "base",
            "spline(temp,3)*size",
            "log(price)");
    assertThat(groups.get("spline(temp,3)"))
        .containsExactly("temp", "spline(temp,3)[2]", "spline(temp,3)[3]");
    assertThat(groups.get("spline(temp,3)*size")).hasSize(6).contains("temp*size=big");
  }

  @Test
  void aJarAddsAnExpansion() throws IOException {
    Path jar =
        JarBuilder.compile(
                folder,
                """
                import java.util.*;
                import org.onsager.core.expansion.*;
                import org.onsager.core.plugin.*;
                public class Above extends Provider<Expansion> {
                  public Above() { super(Expansion.KIND, "above-middle", "A test"); }
                  public Expansion create(Parameters parameters, Context context) {
                    return new Expansion() {
                      public Map<String, List<Double>> learn(double[] values, double[] counts) {
                        return Map.of("middle", List.of(values[values.length / 2]));
                      }
                      public Basis basis(Map<String, List<Double>> learned) {
                        return Basis.Columns.of(x -> Math.max(0, x - learned.get("middle").get(0)));
                      }
                      public Spec spec() { return Spec.of("above-middle"); }
                    };
                  }
                }
                """)
            .plain("Above")
            .write(folder.resolve("plugins/above.jar"));
    Onsager extended = Onsager.create(new OnsagerModule().withPlugins(Plugins.load(jar)));
    Samples samples =
        Samples.of(
            DenseMatrix.wrapColumns(5, new double[] {1, 2, 3, 4, 5}), new double[] {2, 1, 0, 1, 2});
    String saved =
        extended.fit(samples).expand("above-middle(x1)").lambda(0).run().model().toJson();
    assertThat(extended.parseModel(saved).predict(13.0).value()).isCloseTo(10, within(1e-8));
    assertThatThrownBy(() -> ONSAGER.parseModel(saved))
        .hasMessageContaining("Unknown expansion 'above-middle'");
  }
}
