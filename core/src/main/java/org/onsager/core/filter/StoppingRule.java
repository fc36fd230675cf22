package org.onsager.core.filter;

import java.util.Optional;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.validation.Risk;

/** Chooses how far to run a filter. The model is then fitted to all rows, up to that stage. */
public interface StoppingRule extends Plugin {
  /** The extension point, under which a catalogue lists each {@code stop} by name. */
  Kind<StoppingRule> KIND = new Kind<>("stop", StoppingRule.class);

  /** Picks a stage no later than {@link Training#lastStage}. */
  Stop choose(Training training);

  /**
   * A rule's decision.
   *
   * @param settled false if the stages ran out before the rule was satisfied
   * @param risk the error to expect there, if the rule estimates it
   * @param remark a sentence for the user, or nothing
   */
  record Stop(int stage, boolean settled, Optional<Risk> risk, String remark) {}
}
