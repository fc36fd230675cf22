package org.onsager.app.result;

/** A model's errors on labelled rows. */
public record Evaluation(long rows) {}
