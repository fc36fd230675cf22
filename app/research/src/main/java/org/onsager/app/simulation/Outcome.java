package org.onsager.app.simulation;

import java.io.Serializable;
import java.util.List;
import org.onsager.core.plugin.Spec;

/**
 * What a trial sends back.
 *
 * @param measurements the optimum's or, for a trace, each iterate's
 * @param failure why there is no answer; empty if there is one
 */
record Outcome(List<Measurement> measurements, Spec solver, String failure)
    implements Serializable {
  static Outcome failed(Spec solver, String reason) {
    return new Outcome(List.of(), solver, reason);
  }
}
