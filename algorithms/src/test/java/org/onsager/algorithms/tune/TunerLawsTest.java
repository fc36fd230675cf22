package org.onsager.algorithms.tune;

import java.util.List;
import org.onsager.core.plugin.Context;
import org.onsager.core.validation.Tuner;
import org.onsager.testkit.junit.TunerContract;

final class TunerLawsTest extends TunerContract {
  @Override
  protected List<Tuner> examples() {
    Context context = context();
    return context.catalogue().providers(Tuner.KIND).stream()
        .flatMap(provider -> provider.examples(context).stream())
        .map(spec -> context.create(Tuner.KIND, spec))
        .toList();
  }
}
