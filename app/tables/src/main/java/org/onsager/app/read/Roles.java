package org.onsager.app.read;

import java.util.List;
import java.util.Optional;
import org.onsager.app.io.Option;
import org.onsager.app.io.OptionMap;
import org.onsager.app.io.Options;
import org.onsager.scorer.model.Offset;

/**
 * The columns that play a part other than that of a plain input, as the settings name them.
 *
 * @param formula the terms to add
 */
public record Roles(OptionMap options, Formula formula) {

  /** The first target. */
  public Optional<String> target() {
    return options.get(Options.TARGET).stream().findFirst();
  }

  /** The column that a setting names, if it was given. */
  public Optional<String> find(Option<String> part) {
    return options.find(part);
  }

  public Optional<Offset> offset() {
    return options
        .find(Options.OFFSET)
        .or(() -> options.find(Options.EXPOSURE))
        .map(column -> new Offset(column, options.has(Options.EXPOSURE)));
  }

  public List<String> ignored() {
    return options.get(Options.IGNORE);
  }

  public List<String> categorical() {
    return options.get(Options.CATEGORICAL);
  }
}
