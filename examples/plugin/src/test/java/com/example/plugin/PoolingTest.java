package com.example.plugin;

import java.util.List;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.testkit.junit.BlockRegularizerContract;

class PoolingTest extends BlockRegularizerContract {
  @Override
  protected List<BlockRegularizer> examples() {
    return List.of(new Pooling());
  }
}
