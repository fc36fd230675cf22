package org.onsager.theory.block;

import org.onsager.core.expectation.Observation;

/**
 * What a proximal map receives: the point r = scale·truth + deviation·ξ, and its step. In natural
 * parameters Q = 1/step, m̂ = scale/step and χ̂ = (deviation/step)².
 */
public record Message(double step, double scale, double deviation) {
  Observation observation() {
    return new Observation(scale, deviation);
  }
}
