package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.onsager.app.io.Option;
import org.onsager.app.io.Options;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The manual's page of flags is made from the commands, and so from the table of settings. With
 * -Donsager.update the test writes it.
 */
class FlagReferenceTest {
  private static final Path PAGE =
      Path.of(System.getProperty("onsager.root"), "docs/reference/flags.md");
  private static final String OPENING =
      """
      <!-- FlagReferenceTest writes this page. -->
      # Flags

      `onsager COMMAND --help` prints the same text. [Commands and their output](command-line.md) explains SPEC and GRID.
      """;

  private final List<CommandSpec> commands =
      Main.commands(
              Host.PLAIN,
              new Terminal(Writer.nullWriter(), new PrintWriter(Writer.nullWriter())),
              new String[0])
          .getSubcommands()
          .values()
          .stream()
          .map(CommandLine::getCommandSpec)
          .filter(command -> !command.usageMessage().hidden())
          .toList();
  private final StringBuilder page = new StringBuilder(OPENING);

  @Test
  void everyCommandHasHelp() {
    assertThat(commands)
        .hasSizeGreaterThan(10)
        .allSatisfy(
            command ->
                assertThat(Run.of(command.name(), "--help").succeeded().out())
                    .startsWith("Usage: onsager " + command.name()));
  }

  @Test
  void thePageIsCurrent() throws IOException {
    Set<String> common = new HashSet<>(commands.get(0).optionsMap().keySet());
    commands.forEach(command -> common.retainAll(command.optionsMap().keySet()));
    List<String> reading =
        Options.all().stream().filter(Option::isForReading).map(row -> "--" + row.key()).toList();
    CommandSpec fit = commands.get(0);

    page.append("\n## Every command\n");
    table(fit, flag -> common.contains(flag.longestName()));
    page.append("\n## Every command that reads a data file\n");
    table(fit, flag -> reading.contains(flag.longestName()));
    for (CommandSpec command : commands) {
      page.append("\n## ").append(command.name()).append("\n\n`onsager ").append(command.name());
      command.positionalParameters().forEach(each -> page.append(' ').append(each.paramLabel()));
      page.append("`: ").append(command.usageMessage().description()[0]).append('\n');
      boolean twin = command.name().equals("simulate");
      CommandSpec theory = command.parent().subcommands().get("theory").getCommandSpec();
      if (twin) {
        page.append("It takes the flags of `theory`, except `--solve-for`, and these.\n");
      }
      table(
          command,
          flag ->
              !common.contains(flag.longestName())
                  && !reading.contains(flag.longestName())
                  && !(twin && isIn(theory, flag)));
    }

    if (System.getProperty("onsager.update") != null) {
      Files.writeString(PAGE, page);
    }
    assertThat(Files.readString(PAGE))
        .as("Run this test with -Donsager.update")
        .isEqualTo(page.toString());
  }

  private static boolean isIn(CommandSpec command, OptionSpec flag) {
    return command.options().stream().anyMatch(other -> row(other).equals(row(flag)));
  }

  private void table(CommandSpec command, Predicate<OptionSpec> wanted) {
    page.append("\n");
    command.options().stream()
        .filter(wanted.and(flag -> !flag.hidden()))
        .sorted(Comparator.comparingInt(OptionSpec::order))
        .forEach(flag -> page.append(row(flag)));
  }

  private static String row(OptionSpec flag) {
    String value = flag.arity().max() == 0 ? "" : " " + flag.paramLabel();
    return "- `%s%s%s`: %s\n"
        .formatted(
            flag.longestName(),
            value,
            flag.splitRegex().isEmpty() ? "" : ",...",
            String.join(" ", flag.description()).replace("*", "\\*"));
  }
}
