package org.onsager.regularizers;

import java.util.List;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.testkit.junit.BlockRegularizerContract;

final class GroupLassoTest extends BlockRegularizerContract {
  @Override
  protected List<BlockRegularizer> examples() {
    return List.of(new GroupLasso(0), new GroupLasso(1));
  }
}
