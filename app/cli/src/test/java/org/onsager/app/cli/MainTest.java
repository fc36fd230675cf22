package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.app.Onsager;

class MainTest extends CommandFixture {
  private static final Path DIABETES =
      Path.of(System.getProperty("onsager.root"), "examples/data/diabetes.csv");

  @Test
  void fitReportsTheReferenceObjective() {
    Run run = fit(DIABETES, "--target y --penalty lasso --lambda 1");
    assertThat(run.json().propertyNames())
        .contains(
            "objective",
            "lambda",
            "intercept",
            "coefficients",
            "nonzeros",
            "converged",
            "optimality",
            "iterations",
            "solver");
    assertThat(run.number("objective")).isCloseTo(1533.768717, within(1e-5));
    assertThat(run.number("nonzeros")).isEqualTo(7);
    assertThat(run.json().get("coefficients")).hasSize(10);
    assertThat(run.err()).isEmpty();
  }

  @Test
  void tableAndCsvShowTheCoefficients() {
    Path data = file("d.csv", D);
    assertThat(run("--target y --lambda 0.5", "fit", data).succeeded().out())
        .contains("squared", "lasso, lambda 0.5")
        .containsPattern("\nx +1.5 +1.5\n");
    assertThat(run("--target y --lambda 5 --format csv --threads 1", "fit", data).succeeded().out())
        .isEqualTo("term,coefficient\n(intercept),3\nx,0\n");
  }

  @Test
  void quietDropsNotices() {
    assertThat(fit("Title|" + D, "--lambda 1 --quiet").succeeded().err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "--lambda 1 --select 1se # --lambda",
        "--lambda -1 # zero or more",
        "--lambda NaN # not a grid",
        "--lamda 1 # --lambda",
        "--lambda 1 --loss hubr # Did you mean 'huber'",
        "--lambda 1 --loss huber:delt=1 # Did you mean 'delta'",
        "--lambda 1 --unpenalized z # 'z'",
        "--lambda 1 --ignore y # both --target and --ignore",
        "--lambda 1 --threads 0 # threads",
        "--lambda 1 --tolerance 2 # tolerance",
        "--lambda 1 --missing zero # drop",
        "--lambda 1 --encoding klingon # encoding"
      })
  void badUsageGetsOneMessage(String flags, String message) {
    fit(D, flags).refused(message);
  }

  @Test
  void badPathsGetOneMessage() {
    Path data = file("d.csv", D);
    fit(folder.resolve("absent.csv"), "--lambda 1").refused("absent.csv", "no such file");
    fit(folder, "--lambda 1").refused("Cannot read");
    fit(file("empty.csv", ""), "--lambda 1").refused("empty.csv is empty");
    fit(data, "--lambda 1").refused("--target", "x, y");
    Run.of("fit", data, "--model", data).refused("replace the input");
    Run.of("fit", data, "--model", folder.resolve("absent/model.json")).refused("does not exist");
    Run.of("predict", data, data).refused("d.csv as a model");
    Run.of().refused("--help");
  }

  @Test
  void refusingSolverNamesThoseThatCan() {
    fit(D, "--loss absolute --lambda 1 --solver fista")
        .refused("'fista'", "'absolute'", "differentiable", "Solvers that can:", "auto");
  }

  @Test
  void iterationLimitIsNoAnswer() {
    fit(DIABETES, "--target y --lambda 0.01 --solver fista --max-iterations 2")
        .failed(3, "did not converge");
  }

  @Test
  void pluginsListsDeclarations() {
    assertThat(Run.of("plugins").succeeded().out()).contains("huber", "delta=1", "lasso", "auto");
    Run losses = Run.of("plugins", "loss", "--format", "json");
    assertThat(losses.json().findValuesAsString("kind")).containsOnly("loss");
    assertThat(losses.out()).contains("\"allowed\":\"a number > 0, or auto\",\"default\":1");
    Run.of("plugins", "los").refused("Did you mean 'loss'");
  }

  @Test
  void versionAndHelp() {
    assertThat(Run.of("--version").succeeded().out())
        .containsPattern("^onsager \\d+\\.\\d+")
        .contains(Onsager.create().algebra().description());
    assertThat(Run.of("fit", "--help").succeeded().out()).contains("--lambda", "--missing");
  }

  @Test
  void failedOutputIsAnError() throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();
    StringWriter err = new StringWriter();
    assertThat(Main.run(closed, err, "plugins", "--format", "csv")).isEqualTo(2);
    assertThat(err.toString()).contains("Cannot write to standard output");
  }
}
