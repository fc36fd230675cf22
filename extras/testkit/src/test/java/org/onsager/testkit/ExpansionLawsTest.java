package org.onsager.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;

class ExpansionLawsTest {
  private static List<String> broken(Supplier<Basis> basis) {
    Expansion expansion =
        new Expansion() {
          @Override
          public Basis basis(Map<String, List<Double>> learned) {
            return basis.get();
          }

          @Override
          public Spec spec() {
            return Spec.of("trial");
          }
        };
    Context context =
        new Context(
            new Catalogue(List.of(LawsTest.provider(Expansion.KIND, expansion))),
            LinearAlgebra.portable());
    List<Law> laws = Laws.of(expansion, context);
    assertThat(laws).hasSize(5);
    return laws.stream().filter(law -> law.check(1).isPresent()).map(Law::name).toList();
  }

  @Test
  void soundExpansionsPass() {
    assertThat(broken(() -> Basis.Columns.of(Math::sin))).isEmpty();
    assertThat(broken(() -> new Basis.Category(List.of("low", "high"), x -> x > 0 ? 1 : 0)))
        .isEmpty();
  }

  @Test
  void eachFaultBreaksItsLaw() {
    assertThat(broken(() -> Basis.Columns.of(Math::sqrt))).contains("finite values");
    assertThat(broken(() -> new Basis.Category(List.of("only"), x -> x > 0 ? 1 : 0)))
        .containsExactly("finite values");
    assertThat(broken(() -> new Basis.Columns(2, true, x -> new double[] {x * x, 2 * x + 1})))
        .containsExactly("independent columns");
    double[] shared = new double[1];
    assertThat(
            broken(
                () ->
                    new Basis.Columns(
                        1,
                        false,
                        x -> {
                          shared[0] = x;
                          return shared;
                        })))
        .contains("no hidden state");
    AtomicInteger built = new AtomicInteger();
    assertThat(
            broken(
                () -> {
                  int shift = built.incrementAndGet();
                  return Basis.Columns.of(x -> x + shift);
                }))
        .containsExactly("specification");
  }
}
