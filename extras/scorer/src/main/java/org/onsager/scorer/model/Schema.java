package org.onsager.scorer.model;

import java.util.List;
import java.util.Optional;

/**
 * The inputs and the target of a model.
 *
 * @param classes present for a classifier
 * @param events for survival, the label of an event and then those of a censored row
 */
public record Schema(Layout layout, String target, Optional<Classes> classes, List<String> events) {
  public static final List<String> USUAL_EVENTS = List.of("1", "0");

  public Schema(Layout layout, String target, Optional<Classes> classes) {
    this(layout, target, classes, USUAL_EVENTS);
  }
}
