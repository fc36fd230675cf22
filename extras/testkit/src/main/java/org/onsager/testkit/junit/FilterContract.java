package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Context;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests spectral filters against {@link Laws#ofFilter}. */
public abstract class FilterContract extends Contract<SpectralFilter> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected FilterContract() {}

  @Override
  final List<Law> laws(SpectralFilter example, Context context) {
    return Laws.ofFilter(example, context);
  }
}
