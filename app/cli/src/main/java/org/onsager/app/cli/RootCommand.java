package org.onsager.app.cli;

import org.onsager.app.Onsager;
import org.onsager.core.InvalidInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code onsager} without a command. */
@Command(
    name = "onsager",
    description = "Fits convex generalised linear models, and predicts their errors.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Examples:",
      "  onsager fit examples/data/diabetes.csv --target y --penalty lasso --lambda 1",
      "  onsager theory --loss logistic --lambda best --alpha 0.5..5/10",
      "  onsager run examples/sign-teacher.toml",
      "",
      "Exit codes: 0 done, 2 bad usage or input, 3 no answer, 1 a bug."
    })
final class RootCommand implements Runnable {
  private final Terminal terminal;
  final Host host;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      description = "Show the version and the linear algebra in use.")
  boolean version;

  RootCommand(Terminal terminal, Host host) {
    this.terminal = terminal;
    this.host = host;
  }

  @Override
  public void run() {
    if (!version) {
      throw new InvalidInputException(
          "Name a command, such as fit, predict, evaluate, theory or run. See 'onsager --help'.");
    }
    EngineOptions engine = new EngineOptions();
    String algebra = engine.onsager(engine.plugins(terminal.err())).algebra().description();
    terminal.print(
        out ->
            out.write(
                "onsager "
                    + Onsager.version()
                    + "\nJava "
                    + Runtime.version()
                    + "\nLinear algebra: "
                    + algebra
                    + "\n"));
  }
}
