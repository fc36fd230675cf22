package org.onsager.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.OnsagerModule;
import org.onsager.app.plugin.PluginCheck;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;

/**
 * What a user wrote from the last release's manual still compiles, and what that release compiled
 * still runs.
 */
class ReleasedProgramsTest {
  private static final Path ROOT = Path.of(System.getProperty("onsager.root"));
  static final Path RELEASE = ROOT.resolve("extras/api/released/0.2.0");
  static final Path DIABETES = ROOT.resolve("examples/data/diabetes.csv");

  @TempDir Path folder;

  @Test
  void theManualsSamplesCompile() throws IOException {
    List<Samples.Sample> samples = Samples.in(RELEASE.resolve("manual"));
    assertThat(samples).hasSizeGreaterThan(20);
    assertThat(Samples.errors(samples, folder)).isEmpty();
  }

  @Tag("slow")
  @Test
  void theManualsSamplesRun() throws Exception {
    assertThat(new Scratch(folder).run(Samples.in(RELEASE.resolve("manual")))).hasSize(17);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pipeline", "library", "plugin"})
  void theExampleProjectsCompile(String project) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                Samples.CLASS_PATH,
                "-d",
                folder.toString()));
    Scratch.files(RELEASE.resolve("examples").resolve(project))
        .filter(file -> !file.endsWith("module-info.java"))
        .forEach(file -> arguments.add(file.toString()));
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int code =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertThat(code).as(messages.toString(StandardCharsets.UTF_8)).isZero();
  }

  /** The houses' law is in HouseTables. The best ridge has mse² + mse = 1. */
  @Test
  void thePipelineRunsOnTheModulePath() throws Exception {
    Map<String, String> values = runModule("pipeline");
    assertThat(values).containsEntry("module", "com.example.pipeline").containsEntry("tuner", "cv");
    assertThat(Double.parseDouble(values.get("price-per-area"))).isCloseTo(3, within(0.03));
    assertThat(Double.parseDouble(values.get("prediction"))).isCloseTo(390, within(2.0));
    assertThat(values).containsEntry("predicted-mse", "0.6180");
    assertThat(Double.parseDouble(values.get("simulated-mse"))).isCloseTo(0.618, within(0.05));
  }

  @Test
  void theLibraryRunsOnTheModulePath() throws Exception {
    assertThat(runModule("library")).containsEntry("slope", "1.5000");
  }

  private Map<String, String> runModule(String project) throws Exception {
    String modules =
        Stream.concat(
                Stream.of(RELEASE.resolve(project + ".jar").toString()),
                Arrays.stream(Samples.CLASS_PATH.split(File.pathSeparator, -1))
                    .filter(entry -> !entry.isEmpty() && !entry.endsWith("test-classes")))
            .collect(Collectors.joining(File.pathSeparator));
    String module = "com.example." + project;
    return new Scratch(folder)
            .java(
                List.of(
                    "-XX:TieredStopAtLevel=1",
                    "-p",
                    modules,
                    "-m",
                    module + "/" + module + ".Main"))
            .stream()
            .map(line -> line.split(" ", -1))
            .filter(words -> words.length == 2)
            .collect(Collectors.toMap(words -> words[0], words -> words[1]));
  }

  @ParameterizedTest
  @ValueSource(strings = {"plugin.jar", "manual-plugins.jar"})
  void thePluginsLoadAndObeyTheirLaws(String jar) {
    Plugins plugins = Plugins.load(RELEASE.resolve(jar)).orThrow();
    PluginCheck check = new PluginCheck(new Context(plugins.catalogue(), LinearAlgebra.portable()));
    List<Provider<?>> own =
        plugins.catalogue().providers().stream()
            .filter(provider -> Plugins.origin(provider).isPresent())
            .toList();
    assertThat(own).hasSize(5);
    for (Provider<?> provider : own) {
      assertThat(check.of(provider, 1))
          .isNotEmpty()
          .allMatch(verdict -> verdict.violations().isEmpty());
    }
  }

  /** An exponential loss is least where the link is half the log odds. */
  @Test
  void aPluginsModelIsFittedSavedAndRead() throws IOException {
    Plugins plugins = Plugins.load(RELEASE.resolve("plugin.jar")).orThrow();
    Onsager onsager = Onsager.create(new OnsagerModule().withPlugins(plugins));
    new Scratch(folder)
        .table("odds.csv", "x,y", i -> i % 2 + "," + (i % 8 < 2 + 2 * (i % 2) ? 1 : 0));
    Model fitted =
        onsager
            .fit(folder.resolve("odds.csv"))
            .target("y")
            .loss(Spec.of("exponential"))
            .lambda(0)
            .run()
            .model();
    Model read = onsager.parseModel(fitted.toJson());
    assertThat(read.predict(0.0).link()).isCloseTo(Math.log(1.0 / 3) / 2, within(1e-6));
    assertThat(read.predict(1.0).probability().orElseThrow()).isCloseTo(0.5, within(1e-6));
  }
}
