package org.onsager.core.teacher;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;

/** One number out of {@link Observables}, with the key under which it is reported. */
public enum Observable {
  /** The signal's power, ρ = ‖x₀‖²/N. */
  RHO("rho"),
  /** The overlap of estimate and signal, x₀ᵀx/N. */
  M("m"),
  /** The estimate's power, ‖x‖²/N. */
  Q("q"),
  /** The mean squared error of the coefficients, ‖x − x₀‖²/N. */
  MSE("mse"),
  /** The angle between estimate and signal, in radians. */
  ANGLE("angle"),
  /** The share of non-zero coefficients. */
  SUPPORT("support"),
  /** The mean loss over the training rows. */
  TRAIN_LOSS("trainLoss"),
  /** On a fresh row: misclassification for a binary teacher, else the mean squared error. */
  TEST_ERROR("testError"),
  /** The minimum of the objective, divided by N. */
  OBJECTIVE("objective");

  private final String key;

  Observable(String key) {
    this.key = key;
  }

  /** The observable with that key, or an error that suggests the nearest. */
  public static Observable named(String key) {
    return Arrays.stream(values())
        .filter(observable -> observable.key.equals(key))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    Names.unknown(
                        "quantity",
                        key,
                        Arrays.stream(values()).map(Observable::toString).toList())));
  }

  /** The error by which to judge an estimate: the mse, unless the ensemble leaves it undefined. */
  public static Observable errorOn(Ensemble ensemble) {
    return ensemble.featureMap().isPresent() ? TEST_ERROR : MSE;
  }

  /** Empty where it is not defined, as the angle of a zero estimate is not. */
  public OptionalDouble of(Observables observables) {
    Overlaps overlaps = observables.overlaps();
    return switch (this) {
      case RHO -> OptionalDouble.of(overlaps.rho());
      case M -> unlessNaN(overlaps.m());
      case Q -> OptionalDouble.of(overlaps.q());
      case MSE -> unlessNaN(overlaps.mse());
      case ANGLE -> overlaps.angle();
      case SUPPORT -> OptionalDouble.of(overlaps.support());
      case TRAIN_LOSS -> observables.trainLoss();
      case TEST_ERROR -> OptionalDouble.of(observables.testError());
      case OBJECTIVE -> observables.objective();
    };
  }

  @Override
  public String toString() {
    return key;
  }

  private static OptionalDouble unlessNaN(double value) {
    return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
  }
}
