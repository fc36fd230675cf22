package org.onsager.app.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.onsager.app.SweepResult;
import org.onsager.app.io.Cells;
import org.onsager.app.io.RowWriter;
import picocli.CommandLine.Option;

/** The flags that every command has. */
final class OutputOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  @Nullable Format format;

  @Option(
      names = {"-q", "--quiet"},
      description = "Print no notices and no progress.")
  boolean quiet;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  Format formatOr(Format usual) {
    return format == null ? usual : format;
  }

  void print(Terminal terminal, SweepResult result) {
    terminal.print(
        out -> {
          RowWriter rows = formatOr(Format.TABLE).rows(out, result.columns());
          result.rows().forEach(row -> rows.write(Cells.under(result.columns(), row.cells())));
          rows.finish();
        });
  }

  void tell(Terminal terminal, List<String> notices) {
    if (!quiet) {
      notices.forEach(terminal::note);
    }
  }
}
