package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.plugin.Context;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests stopping rules against {@link Laws#ofStoppingRule}. */
public abstract class StoppingRuleContract extends Contract<StoppingRule> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected StoppingRuleContract() {}

  @Override
  final List<Law> laws(StoppingRule example, Context context) {
    return Laws.ofStoppingRule(example, context);
  }
}
