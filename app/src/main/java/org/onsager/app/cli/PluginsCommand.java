package org.onsager.app.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Onsager;
import org.onsager.app.io.RowWriter;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Provider;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code onsager plugins}. */
@Command(
    name = "plugins",
    description = "List the losses, penalties and solvers, with their parameters.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class PluginsCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(
      arity = "0..1",
      paramLabel = "KIND",
      description = "List one kind only, such as loss.")
  @Nullable String kind;

  @Mixin OutputOptions output = new OutputOptions();

  PluginsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    List<Provider<?>> providers = Onsager.create().catalogue().providers();
    List<String> kinds =
        providers.stream().map(provider -> provider.kind().name()).distinct().toList();
    if (kind != null && !kinds.contains(kind)) {
      throw new InvalidInputException(Names.unknown("kind of plugin", kind, kinds));
    }
    Format format = output.formatOr(Format.TABLE);
    terminal.print(
        out -> {
          RowWriter rows = format.rows(out, List.of("kind", "name", "description", "parameters"));
          for (Provider<?> provider : providers) {
            if (kind == null || provider.kind().name().equals(kind)) {
              Object parameters =
                  format == Format.JSON
                      ? provider.parameters().stream().map(PluginsCommand::json).toList()
                      : provider.parameters().stream()
                          .map(PluginsCommand::text)
                          .collect(Collectors.joining("; "));
              rows.write(
                  List.of(
                      provider.kind().name(), provider.name(), provider.description(), parameters));
            }
          }
          rows.finish();
        });
  }

  private static Map<String, @Nullable Object> json(Parameter<?> parameter) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("name", parameter.name());
    json.put("description", parameter.description());
    json.put("allowed", parameter.allowed());
    json.put("default", parameter.defaultValue().orElse(null));
    return json;
  }

  private static String text(Parameter<?> parameter) {
    return parameter.name()
        + parameter.defaultText().map(value -> "=" + value).orElse("")
        + " ("
        + parameter.description()
        + ", "
        + parameter.allowed()
        + ")";
  }
}
