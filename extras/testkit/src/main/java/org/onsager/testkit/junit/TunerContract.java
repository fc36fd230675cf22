package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.plugin.Context;
import org.onsager.core.validation.Tuner;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests tuners against {@link Laws#ofTuner}. */
public abstract class TunerContract extends Contract<Tuner> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected TunerContract() {}

  @Override
  final List<Law> laws(Tuner example, Context context) {
    return Laws.ofTuner(example, context);
  }
}
