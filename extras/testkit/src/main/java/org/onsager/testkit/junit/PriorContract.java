package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Prior;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests priors against {@link Laws#ofPrior}. */
public abstract class PriorContract extends Contract<Prior> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected PriorContract() {}

  @Override
  final List<Law> laws(Prior example, Context context) {
    return Laws.ofPrior(example, context);
  }
}
