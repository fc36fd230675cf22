package org.onsager.app.cli;

import com.google.inject.util.Modules;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Onsager;
import org.onsager.app.OnsagerModule;
import org.onsager.app.io.Markup;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.Message;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The flags that decide how the pipeline is wired. */
final class EngineOptions {
  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Use at most N threads (default: all processors).")
  @Nullable Integer threads;

  @Option(
      names = "--plugins",
      paramLabel = "FOLDER_OR_JAR",
      description = "Load plugins from here, as well as from ONSAGER_PLUGINS. Repeatable.")
  List<Path> places = new ArrayList<>();

  @CommandLine.Spec @Nullable CommandSpec command;

  Onsager onsager() {
    return onsager(plugins());
  }

  Plugins plugins() {
    return plugins(Objects.requireNonNull(command).commandLine().getErr());
  }

  Host host() {
    return command == null
        ? Host.PLAIN
        : ((RootCommand) command.commandLine().getCommandSpec().root().userObject()).host;
  }

  Onsager onsager(Plugins plugins) {
    OnsagerModule module = threads == null ? new OnsagerModule() : new OnsagerModule(threads);

    return Onsager.create(
        Modules.override(module.withPlugins(plugins))
            .with(
                host().overrides().apply(plugins),
                binder -> binder.bind(Message.Style.class).toInstance(Message.Style.FLAGS)));
  }

  /** Warns even under --quiet, because a skipped JAR can change which plugin a name means. */
  Plugins plugins(PrintWriter errors) {
    Plugins plugins = Plugins.loadWithInstalled(places.toArray(Path[]::new));
    plugins.problems().forEach(problem -> errors.println("warning: " + Markup.printable(problem)));
    return plugins;
  }
}
