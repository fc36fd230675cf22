package org.onsager.app.read;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.app.io.Options;
import org.onsager.core.Message;

/** The columns that a joint loss is fitted to, after the first target. */
public record JointColumns(List<String> targets, Optional<String> event, Optional<String> strata) {
  public static final JointColumns NONE =
      new JointColumns(List.of(), Optional.empty(), Optional.empty());

  /** A column, and the setting that named it. */
  public record Part(Message.Setting setting, String column) {}

  /** In the order of {@link Table#further}. */
  public List<Part> parts() {
    return Stream.of(
            targets.stream().map(name -> new Part(Options.TARGET, name)),
            event.stream().map(name -> new Part(Options.EVENT, name)),
            strata.stream().map(name -> new Part(Options.STRATA, name)))
        .flatMap(part -> part)
        .toList();
  }
}
