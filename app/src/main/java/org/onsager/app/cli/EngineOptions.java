package org.onsager.app.cli;

import org.jspecify.annotations.Nullable;
import org.onsager.app.Onsager;
import org.onsager.app.OnsagerModule;
import picocli.CommandLine.Option;

/** The flags that decide how the pipeline is wired. */
final class EngineOptions {
  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Use at most N threads (default: all processors).")
  @Nullable Integer threads;

  Onsager onsager() {
    return threads == null ? Onsager.create() : Onsager.create(new OnsagerModule(threads));
  }
}
