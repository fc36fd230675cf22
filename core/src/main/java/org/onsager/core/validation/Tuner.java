package org.onsager.core.validation;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;

/** Estimates the risk at each λ of a path. Choosing among them is not its job. */
public interface Tuner extends Plugin {
  /** The extension point, under which a catalogue lists each {@code tuner} by name. */
  Kind<Tuner> KIND = new Kind<>("tuner", Tuner.class);

  /**
   * Each call of the result assesses the whole path as it then stands, and may reuse earlier work.
   */
  Supplier<Assessment> open(LambdaPath path);

  /**
   * The same for a few values of λ past the end of a path that is already assessed. They matter
   * only if their risk is lower than that path's. By default they are assessed by themselves.
   *
   * @param behind what {@link #open} gave for that path
   */
  default Supplier<Assessment> openAhead(LambdaPath ahead, Supplier<Assessment> behind) {
    return open(ahead);
  }

  /**
   * The share of its standard error by which a risk may be off, if that saves time. The path then
   * solves fewer values of λ and fewer digits, and leaves out a sample of many rows. By default it
   * spares nothing.
   */
  default double tolerance() {
    return 0;
  }

  /**
   * The estimates.
   *
   * @param method the tuner that made them
   * @param risks one per λ; empty where there is none
   * @param reason sentences for the user on why this method was used, or how far to trust it
   */
  record Assessment(Tuner method, List<Optional<Risk>> risks, String reason) {
    /** The index of the least risk; of equals, the first. */
    public OptionalInt best() {
      return IntStream.range(0, risks.size())
          .filter(k -> risks.get(k).filter(risk -> Double.isFinite(risk.value())).isPresent())
          .reduce((best, k) -> risk(k).badness() < risk(best).badness() ? k : best);
    }

    /** The risk at an index that has one. */
    public Risk risk(int index) {
      return risks.get(index).orElseThrow();
    }
  }
}
