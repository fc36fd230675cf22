package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Onsager;
import org.onsager.app.io.Markup;
import org.onsager.app.io.RowWriter;
import org.onsager.app.plugin.PluginCheck;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Provider;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code onsager plugins}. */
@Command(
    name = "plugins",
    description = "List or check the losses, penalties and other plugins.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class PluginsCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(arity = "0..1", paramLabel = "KIND", description = "One kind only, such as loss.")
  @Nullable String kind;

  @Option(
      names = "--check",
      description = "Run the test kit's laws, and exit with 2 if one fails or a JAR was skipped.")
  boolean check;

  @Option(names = "--seed", paramLabel = "N", description = "Seeds the laws' inputs (default: 1).")
  long seed = 1;

  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  PluginsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    Plugins plugins = engine.plugins(terminal.err());
    Onsager onsager = engine.onsager(plugins);
    List<Provider<?>> providers = onsager.catalogue().providers();
    List<String> kinds =
        providers.stream().map(provider -> provider.kind().name()).distinct().toList();
    if (kind != null && !kinds.contains(kind)) {
      throw new InvalidInputException(Names.unknown("kind of plugin", kind, kinds));
    }
    List<Provider<?>> chosen =
        providers.stream()
            .filter(provider -> kind == null || provider.kind().name().equals(kind))
            .toList();
    if (!check) {
      list(chosen);
      return;
    }
    PluginCheck laws = onsager.check();
    report(
        kind == null
            ? laws.all(seed)
            : chosen.stream().flatMap(provider -> laws.of(provider, seed).stream()).toList());
    if (!plugins.problems().isEmpty()) {
      throw new InvalidInputException(
          "Not everything could be loaded and checked; see the warnings.");
    }
  }

  private void list(List<Provider<?>> providers) {
    Format format = output.formatOr(Format.TABLE);
    terminal.print(
        out -> {
          RowWriter rows =
              format.rows(out, List.of("kind", "name", "origin", "description", "parameters"));
          for (Provider<?> provider : providers) {
            Object parameters =
                format == Format.JSON
                    ? provider.parameters().stream().map(PluginsCommand::json).toList()
                    : provider.parameters().stream()
                        .map(PluginsCommand::text)
                        .collect(Collectors.joining("; "));
            rows.write(
                List.of(
                    provider.kind().name(),
                    provider.name(),
                    origin(Plugins.origin(provider), format),
                    provider.description(),
                    parameters));
          }
          rows.finish();
        });
  }

  private void report(List<PluginCheck.Verdict> verdicts) {
    Format format = output.formatOr(Format.TABLE);
    terminal.print(
        out -> {
          RowWriter rows = format.rows(out, List.of("kind", "name", "origin", "laws", "result"));
          for (PluginCheck.Verdict verdict : verdicts) {
            String result =
                !verdict.violations().isEmpty()
                    ? "failed"
                    : verdict.laws() == 0 ? "no laws" : "passed";
            rows.write(
                List.of(
                    verdict.kind(),
                    verdict.name(),
                    origin(verdict.origin(), format),
                    verdict.laws(),
                    result));
          }
          rows.finish();
        });
    List<String> failed = new ArrayList<>();
    for (PluginCheck.Verdict verdict : verdicts) {
      String who =
          verdict.kind()
              + " '"
              + verdict.name()
              + "'"
              + verdict.origin().map(jar -> " in " + jar).orElse("");
      verdict
          .violations()
          .forEach(violation -> terminal.err().println(Markup.printable(who + ": " + violation)));
      if (!verdict.violations().isEmpty()) {
        failed.add(who);
      }
    }
    if (!failed.isEmpty()) {
      throw InvalidInputException.of("The check failed for %s.", Names.list(failed));
    }
  }

  /** A whole path would widen every row of a table. */
  private static String origin(Optional<Path> jar, Format format) {
    return jar.map(path -> String.valueOf(format == Format.TABLE ? path.getFileName() : path))
        .orElse("built-in");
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
