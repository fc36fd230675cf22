package org.onsager.app.model;

import java.util.Optional;

/**
 * The inputs and the target of a model.
 *
 * @param classes present for a classifier
 */
public record Schema(Layout layout, String target, Optional<Classes> classes) {}
