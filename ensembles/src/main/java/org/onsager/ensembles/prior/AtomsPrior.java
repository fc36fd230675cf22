package org.onsager.ensembles.prior;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Prior;

/** x₀ takes one of the given values. */
record AtomsPrior(List<Double> values, List<Double> weights) implements Prior {
  private static final String NAME = "atoms";

  /** Each atom costs the theory an integral. */
  private static final int MAX_ATOMS = 200;

  private static final Parameter<List<Double>> VALUES =
      Parameter.numbers("values", "the values that an entry can take", Range.closed(-1e50, 1e50));
  private static final Parameter<List<Double>> WEIGHTS =
      Parameter.numbers(
          "weights", "their chances, up to a factor; by default equal", Range.closed(0, 1e50));

  AtomsPrior {
    if (values.size() != weights.size() || values.size() > MAX_ATOMS) {
      throw new InvalidInputException(
          "It takes up to %d values and a weight for each, not %d values and %d weights."
              .formatted(MAX_ATOMS, values.size(), weights.size()));
    }
    if (IntStream.range(0, values.size()).allMatch(k -> values.get(k) * weights.get(k) == 0)) {
      throw new InvalidInputException("Some value other than 0 needs a positive weight.");
    }
  }

  @Override
  public List<Component> components() {
    double total = weights.stream().mapToDouble(weight -> weight).sum();
    return IntStream.range(0, values.size())
        .mapToObj(k -> new Component(weights.get(k) / total, values.get(k), 0))
        .toList();
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(VALUES, values).with(WEIGHTS, weights);
  }

  /** Registers {@code atoms}. */
  public static final class Factory extends Provider<Prior> {
    /** Called by the service loader. */
    public Factory() {
      super(Prior.KIND, NAME, "Entries from a list of values", VALUES, WEIGHTS);
    }

    @Override
    public List<Spec> examples(Context context) {
      return List.of(
          Spec.of(NAME)
              .with(VALUES, List.of(-1.0, 0.0, 2.0))
              .with(WEIGHTS, List.of(1.0, 8.0, 1.0)));
    }

    @Override
    public Prior create(Parameters parameters, Context context) {
      List<Double> values = parameters.get(VALUES);
      return new AtomsPrior(
          values, parameters.find(WEIGHTS).orElse(Collections.nCopies(values.size(), 1.0)));
    }
  }
}
