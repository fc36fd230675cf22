package org.onsager.app.cli;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.onsager.app.FitResult;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.plugin.Plugins;

/**
 * What a program that carries the command line elsewhere, as to a cluster, changes in it.
 *
 * @param overrides bindings for the pipeline, given the plugins that a command loaded
 * @param cluster where {@code fit} finds its table, if not on this machine
 */
public record Host(
    Function<Plugins, com.google.inject.Module> overrides, Optional<Cluster> cluster) {
  static final Host PLAIN = new Host(plugins -> binder -> {}, Optional.empty());

  /** Holds tables too large for one machine. */
  @FunctionalInterface
  public interface Cluster {
    /** Lends the table at a location to one fit. */
    Run run(String location, Plugins plugins, Function<DistributedTable, FitResult> fit);
  }

  /**
   * A fit's result.
   *
   * @param costs counts that join its JSON, by key
   */
  public record Run(FitResult result, Map<String, Long> costs) {}
}
