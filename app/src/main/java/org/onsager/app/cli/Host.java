package org.onsager.app.cli;

import java.util.List;
import java.util.function.Function;
import org.onsager.app.plugin.Plugins;

/**
 * What a program that carries the command line elsewhere, as to a cluster, changes in it.
 *
 * @param overrides bindings for the pipeline, given the plugins that a command loaded
 * @param commands picocli commands, which take the place of those with the same names
 */
public record Host(Function<Plugins, com.google.inject.Module> overrides, List<Runnable> commands) {
  static final Host PLAIN = new Host(plugins -> binder -> {}, List.of());
}
