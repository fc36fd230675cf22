package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.plugin.Context;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/**
 * Tests penalties on blocks against {@link Laws#ofRegularizer}, which has laws of their own for
 * them.
 */
public abstract class BlockRegularizerContract extends Contract<BlockRegularizer> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected BlockRegularizerContract() {}

  @Override
  final List<Law> laws(BlockRegularizer example, Context context) {
    return Laws.ofRegularizer(example, context);
  }
}
