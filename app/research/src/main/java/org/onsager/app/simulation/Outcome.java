package org.onsager.app.simulation;

import java.io.Serializable;
import java.util.List;

/**
 * What a trial sends back.
 *
 * @param measurements the optimum's or, for a trace, each iterate's
 * @param failure why there is no answer; empty if there is one
 */
record Outcome(List<Measurement> measurements, String failure) implements Serializable {
  static Outcome of(Measurement optimum) {
    return new Outcome(List.of(optimum), "");
  }

  static Outcome failed(String reason) {
    return new Outcome(List.of(), reason);
  }
}
