package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests runners against {@link Laws#ofRunner}. */
public abstract class RunnerContract extends Contract<Runner> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected RunnerContract() {}

  @Override
  final List<Law> laws(Runner example, Context context) {
    return Laws.ofRunner(example, context);
  }
}
