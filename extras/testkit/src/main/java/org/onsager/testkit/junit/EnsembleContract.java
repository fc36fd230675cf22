package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Ensemble;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests ensembles against {@link Laws#ofEnsemble}. */
public abstract class EnsembleContract extends Contract<Ensemble> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected EnsembleContract() {}

  @Override
  final List<Law> laws(Ensemble example, Context context) {
    return Laws.ofEnsemble(example, context);
  }
}
