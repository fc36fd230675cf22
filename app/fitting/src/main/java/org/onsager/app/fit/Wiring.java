package org.onsager.app.fit;

import java.util.List;
import java.util.Optional;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;
import org.onsager.core.Message;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Tuner;

/**
 * The stages of a fit, as Guice bound them. A plugin that is empty is left to the catalogue.
 *
 * @param style how notices name settings
 */
public record Wiring(
    Context context,
    DataReader reader,
    Optional<Regularizer> penalty,
    Optional<Solver> solver,
    Optional<Tuner> tuner,
    Optional<StoppingRule> stop,
    Message.Style style) {

  /** The file with the bound reader, unless it has its own. */
  public DataFile resolve(DataFile file) {
    return file.withReader(file.reader().orElse(reader));
  }

  /** The messages in the bound style. */
  public List<String> texts(List<Message> messages) {
    return messages.stream().map(message -> message.text(style)).toList();
  }
}
