package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.plugin.Context;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests expansions against {@link Laws#ofExpansion}. */
public abstract class ExpansionContract extends Contract<Expansion> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected ExpansionContract() {}

  @Override
  final List<Law> laws(Expansion example, Context context) {
    return Laws.ofExpansion(example, context);
  }
}
