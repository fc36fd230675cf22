package org.onsager.core.function;

import java.util.Locale;

/** How the error of predictions is reported. */
public enum Metric {
  /** The mean of the loss itself. */
  LOSS,
  /** Mean squared error on the response's scale. */
  MSE,
  /** Mean absolute error on the response's scale. */
  MAE,
  /** The share of wrong classes. */
  MISCLASSIFICATION,
  /** The area under the ROC curve. More is better. */
  AUC,
  /**
   * Among pairs of survival times whose order is known, the share that the links put in that order.
   */
  CONCORDANCE,
  /** For a likelihood: twice the mean excess of the loss over that of a perfect prediction. */
  DEVIANCE,
  /** The mean squared error of the positive class's probability, or of all classes' together. */
  BRIER;

  /** Whether it judges only the order of the predictions. Then 1 is perfect, and more is better. */
  public boolean ranks() {
    return this == AUC || this == CONCORDANCE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
