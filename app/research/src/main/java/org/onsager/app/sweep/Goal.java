package org.onsager.app.sweep;

import java.util.List;
import java.util.OptionalDouble;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.teacher.Observable;

/** A wanted error, written as in {@code mse=0.05}. */
public record Goal(Observable observable, double value) {
  private static final List<Observable> ERRORS =
      List.of(Observable.MSE, Observable.ANGLE, Observable.TEST_ERROR);

  /** Refuses an observable that is not an error, and a value that is not positive. */
  public Goal {
    if (!ERRORS.contains(observable)) {
      throw InvalidInputException.of(
          "A goal is an mse, angle or testError; '%s' is not an error.", observable);
    }
    if (!(value > 0 && Double.isFinite(value))) {
      throw InvalidInputException.of(
          "The wanted %s must be above 0, not %s.", observable, Numbers.exact(value));
    }
  }

  /** Reads an error's key, an equals sign and a number. */
  public static Goal parse(String text) {
    String[] sides = text.split("=", -1);
    OptionalDouble value =
        sides.length == 2 ? Numbers.parse(sides[1].strip()) : OptionalDouble.empty();
    if (value.isEmpty()) {
      throw InvalidInputException.of("'%s' is not a goal, such as mse=0.05.", text);
    }
    return new Goal(Observable.named(sides[0].strip()), value.getAsDouble());
  }

  @Override
  public String toString() {
    return observable + "=" + Numbers.exact(value);
  }
}
