package org.onsager.app.read;

import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Spec;

/**
 * How a column of labels becomes the numbers that a loss takes, in the training file and in others.
 *
 * @param code gives NaN for a label that is not allowed
 * @param allowed which labels are, as the end of a sentence
 */
public record Coding(Target target, DoubleUnaryOperator code, String allowed) {
  /** Each label as its position among the classes. */
  static Coding classes(Target target, List<String> labels) {
    return new Coding(target, target.classOf(), "the classes are " + Names.list(labels));
  }

  /** The place, such as a file and a row, is asked for only if the label is refused. */
  double apply(double label, Supplier<String> place) {
    double coded = code.applyAsDouble(label);
    if (Double.isNaN(coded)) {
      throw InvalidInputException.of(
          "%s, column '%s': the label is %s, but %s.",
          place.get(), target.name(), Numbers.exact(label), allowed);
    }
    return coded;
  }

  /** Numbers as they are, if they lie in the loss's domain. */
  static Coding within(Target target, Loss loss) {
    return within(target, loss.spec(), loss.labels()::contains, loss.labels().description());
  }

  static Coding within(Target target, Spec loss, DoublePredicate domain, String description) {
    String allowed = "for the loss '" + loss + "' it must be " + description;
    return new Coding(target, label -> domain.test(label) ? label : Double.NaN, allowed);
  }
}
