package org.onsager.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.filter.FiniteSum;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.RowVectors;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;

/** Each law of a stochastic filter catches the fault that it is for. */
class StochasticLawsTest {
  private static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.portable());

  /** Plain descent but for one fault. */
  private record Faulty(String fault) implements StochasticFilter {
    @Override
    public Supplier<double[]> passes(
        FiniteSum sum, double step, double[] origin, RandomGenerator given) {
      RowVectors.Cursor cursor = sum.at(origin);
      RandomGenerator random = fault.equals("unseeded") ? new SplittableRandom() : given;
      int[] rows = sum.rows();
      double[] shared = new double[origin.length];
      return () -> {
        for (int next : rows) {
          int row = fault.equals("cyclic") || fault.equals("unweighted") ? next : sum.draw(random);
          double factor = fault.equals("cyclic") ? sum.weight(row) : fault.equals("slow") ? 0.7 : 1;
          cursor.add(row, -step * factor * sum.slope(cursor, row));
        }
        System.arraycopy(cursor.point(), 0, shared, 0, shared.length);
        return fault.equals("shared") ? shared : shared.clone();
      };
    }

    @Override
    public Optional<IterativeFilter> mean() {
      return Optional.of(new ModelTraining.Descent());
    }

    @Override
    public boolean isPlain() {
      return true;
    }

    @Override
    public double lambda(int iterations) {
      return 1.0 / iterations;
    }

    @Override
    public Spec spec() {
      return Spec.of("faulty");
    }
  }

  private static List<String> broken(String fault) {
    return Laws.of(new Faulty(fault), CONTEXT).stream()
        .filter(law -> !law.name().equals("specification") && law.check(1).isPresent())
        .map(Law::name)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "unseeded, a seed repeats the run",
    "unweighted, descends the weighted loss",
    "shared, arguments unchanged",
    "slow, follows its mean",
    "cyclic, plain"
  })
  void aFaultBreaksItsLaw(String fault, String law) {
    assertThat(broken(fault)).contains(law);
  }

  @Test
  void plainDescentBreaksNone() {
    assertThat(broken("none")).isEmpty();
  }
}
