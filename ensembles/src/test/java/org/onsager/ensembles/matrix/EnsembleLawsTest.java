package org.onsager.ensembles.matrix;

import java.util.List;
import java.util.stream.Stream;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.testkit.junit.EnsembleContract;

final class EnsembleLawsTest extends EnsembleContract {
  @Override
  protected List<Ensemble> examples() {
    Context context = context();
    return Stream.concat(
            context.catalogue().providers(Ensemble.KIND).stream()
                .flatMap(provider -> provider.examples(context).stream())
                .map(Spec::toString),
            Stream.of("geometric:condition=1000"))
        .map(spec -> context.create(Ensemble.KIND, spec))
        .toList();
  }
}
