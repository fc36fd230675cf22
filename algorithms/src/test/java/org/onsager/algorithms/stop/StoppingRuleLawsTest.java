package org.onsager.algorithms.stop;

import java.util.List;
import java.util.stream.Stream;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.testkit.junit.StoppingRuleContract;

final class StoppingRuleLawsTest extends StoppingRuleContract {
  @Override
  protected List<StoppingRule> examples() {
    Context context = context();
    return Stream.concat(
            context.catalogue().providers(StoppingRule.KIND).stream()
                .flatMap(provider -> provider.examples(context).stream())
                .map(Spec::toString),
            Stream.of("discrepancy:variance=0.5", "a-priori:regime=hard"))
        .map(spec -> context.create(StoppingRule.KIND, spec))
        .toList();
  }
}
