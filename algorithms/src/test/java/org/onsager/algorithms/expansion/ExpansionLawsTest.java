package org.onsager.algorithms.expansion;

import java.util.List;
import java.util.stream.Stream;
import org.onsager.core.expansion.Expansion;
import org.onsager.testkit.junit.ExpansionContract;

class ExpansionLawsTest extends ExpansionContract {
  @Override
  protected List<Expansion> examples() {
    return Stream.concat(
            context().catalogue().providers(Expansion.KIND).stream()
                .map(provider -> context().create(Expansion.KIND, provider.name())),
            Stream.of(
                new NaturalSpline(1),
                new NaturalSpline(2),
                new NaturalSpline(25),
                new OrthogonalPolynomial(1),
                new OrthogonalPolynomial(20),
                new Logarithm(1)))
        .toList();
  }
}
