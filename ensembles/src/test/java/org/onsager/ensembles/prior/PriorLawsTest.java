package org.onsager.ensembles.prior;

import java.util.List;
import java.util.stream.Stream;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Prior;
import org.onsager.testkit.junit.PriorContract;

final class PriorLawsTest extends PriorContract {
  @Override
  protected List<Prior> examples() {
    Context context = context();
    return Stream.concat(
            context.catalogue().providers(Prior.KIND).stream()
                .flatMap(provider -> provider.examples(context).stream())
                .map(Spec::toString),
            Stream.of("gauss-bernoulli:density=0.01,variance=100"))
        .map(spec -> context.create(Prior.KIND, spec))
        .toList();
  }
}
