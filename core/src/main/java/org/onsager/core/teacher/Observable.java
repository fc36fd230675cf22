package org.onsager.core.teacher;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;

/** One number out of {@link Observables}, with the key under which it is reported. */
public enum Observable {
  RHO("rho"),
  M("m"),
  Q("q"),
  MSE("mse"),
  ANGLE("angle"),
  SUPPORT("support"),
  TRAIN_LOSS("trainLoss"),
  TEST_ERROR("testError"),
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

  /** Empty where it is not defined, as the angle of a zero estimate is not. */
  public OptionalDouble of(Observables observables) {
    Overlaps overlaps = observables.overlaps();
    return switch (this) {
      case RHO -> OptionalDouble.of(overlaps.rho());
      case M -> OptionalDouble.of(overlaps.m());
      case Q -> OptionalDouble.of(overlaps.q());
      case MSE -> OptionalDouble.of(overlaps.mse());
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
}
