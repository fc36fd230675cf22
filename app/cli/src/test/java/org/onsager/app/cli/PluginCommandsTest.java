package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Provider;

class PluginCommandsTest extends CommandFixture {
  private static PluginJars jars;

  @BeforeAll
  static void compile(@TempDir Path scratch) throws IOException {
    jars = PluginJars.compile(scratch, "Small");
    Files.delete(jars.classes().resolve("Library.class"));
  }

  private Path jar(String provider) throws IOException {
    return jars.write(folder.resolve(provider + ".jar"), List.of("Small$" + provider));
  }

  @Test
  void aModelNamesThePluginThatItNeeds() throws IOException {
    Path loss = jar("Square");
    Run fit =
        run(
            "--target y --loss square --penalty mine --lambda 1 --format json",
            "fit",
            file("d.csv", D),
            "--model",
            model(),
            "--plugins",
            loss,
            "--plugins",
            jar("First"));
    assertThat(fit.coefficient("x")).isCloseTo(1, CLOSE);
    Run.of("evaluate", model(), file("d.csv", D)).refused("loss 'square'", "--plugins");
    assertThat(column(predict("x|1", ""), "prediction")).containsExactly(new double[] {4}, CLOSE);
    assertThat(
            column(
                run("--format json", "predict", model(), file("new.csv", "x|1"), "--plugins", loss),
                "prediction"))
        .containsExactly(new double[] {4}, CLOSE);
  }

  @Test
  void theListShowsOriginsAndWarnsOfWhatItSkipped() throws IOException {
    Path jar = jar("First");
    file("broken.jar", "text");
    Run list = run("--format json", "plugins", "penalty", "--plugins", folder);
    assertThat(list.json().findValuesAsString("origin")).containsOnly("built-in", jar.toString());
    assertThat(list.err()).hasLineCount(1).startsWith("warning: ").contains("broken.jar");
    Run.of("plugins", "--plugins", folder.resolve("absent")).refused("absent");
  }

  @Test
  void theCheckFailsOnAViolationOrASkippedJar() throws IOException {
    Run sound = run("loss --check --format json", "plugins", "--plugins", jar("Square"));
    assertThat(sound.json().findValuesAsString("name")).contains("square", "huber");
    assertThat(sound.json().findValuesAsString("result")).containsOnly("passed");
    Run unsound = run("penalty --check", "plugins", "--plugins", jar("Concave"));
    assertThat(unsound.code()).isEqualTo(2);
    assertThat(unsound.err()).contains("Concave.jar: The law 'convexity' fails");
    assertThat(run("prior --check", "plugins", "--plugins", file("broken.jar", "text")).code())
        .isEqualTo(2);
  }

  @Test
  void everyBuiltInHasAnExampleThatBuilds() {
    Context context = new Context(Catalogue.load(), LinearAlgebra.portable());
    assertThat(context.catalogue().providers()).hasSizeGreaterThan(50);
    for (Provider<?> provider : context.catalogue().providers()) {
      assertThat(provider.examples(context))
          .isNotEmpty()
          .allSatisfy(
              spec ->
                  assertThat(context.create(provider.kind(), spec).spec().name())
                      .isEqualTo(provider.name()));
    }
  }

  @Test
  void aFailureAfterLoadingNamesTheJar() throws IOException {
    run("--penalty lazy --lambda 1 --alpha 2", "theory", "--plugins", jar("Lazy"))
        .refused("Lazy.jar", "needs the class Library");
    run("--penalty thrower --lambda 1 --alpha 2 --size 20", "simulate", "--plugins", jar("Thrower"))
        .refused("Thrower.jar", "NumberFormatException");
  }

  @Test
  void anExperimentReusesOnlyThePointsOfTheSameBuild() throws IOException {
    Path experiment = file("e.toml", "penalty = 'mine'|lambda = 1|alpha = '1,2'");
    Path jar = jar("First");
    Object[] command = {"run", experiment, "--out", folder.resolve("out"), "--plugins", jar};
    Run.of(command).succeeded();
    String first = Files.readString(folder.resolve("out/e.csv"));
    assertThat(Run.of(command).succeeded().err()).contains("Reused");
    Files.move(jar("Second"), jar, java.nio.file.StandardCopyOption.REPLACE_EXISTING);
    Run rebuilt = Run.of(command).succeeded();
    assertThat(rebuilt.err()).doesNotContain("Reused");
    assertThat(Files.readString(folder.resolve("out/e.csv"))).isNotEqualTo(first);
  }

  @Test
  void exportRefusesWhatOnnxCannotHoldAndWritesNothing() throws IOException {
    Path output = folder.resolve("model.onnx");
    String plugins = "--plugins " + jar("Sine");
    fit(D, "--expand sine(x) --lambda 1 " + plugins).succeeded();
    run(plugins, "export", model(), "--output", output).refused("ONNX", "expansion 'sine'");
    fit(D.replace("x", "link"), "--lambda 1").succeeded();
    run("", "export", model(), "--output", output).refused("'link'", "Rename");
    assertThat(output).doesNotExist();
  }
}
