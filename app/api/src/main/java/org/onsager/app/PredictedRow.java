package org.onsager.app;

import java.util.List;
import java.util.Optional;

/**
 * One row of a file, with its prediction.
 *
 * @param number counted from 1, without the header and blank lines
 * @param kept the text of the columns that were asked for
 * @param prediction empty if the row was dropped for a missing value
 */
public record PredictedRow(long number, List<String> kept, Optional<Prediction> prediction) {}
