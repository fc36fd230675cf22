package org.onsager.app.result;

import java.util.List;

/**
 * How one input of new rows, or their prediction, differs from the training rows'.
 *
 * @param psi the population stability index Σ (now − training)·log(now/training) over the bands. By
 *     custom it is small below 0.1, and large above 0.25
 * @param outside the share of rows beyond the training range
 * @param missing the share of rows without a value
 * @param unseen the share of rows with a level that training did not have
 */
public record Drift(
    String input, double psi, double outside, double missing, double unseen, List<Band> bands) {
  /** The name of the prediction among the inputs. */
  public static final String PREDICTION = "(prediction)";

  /** Copies the bands. */
  public Drift {
    bands = List.copyOf(bands);
  }

  /**
   * A range of numbers or some levels, with its shares of the training rows and of the new ones.
   */
  public record Band(String at, double training, double now) {}
}
