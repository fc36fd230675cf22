package org.onsager.spark;

import java.util.List;
import org.onsager.core.plugin.Runner;
import org.onsager.testkit.junit.RunnerContract;

final class SparkRunnerLawsTest extends RunnerContract {
  @Override
  protected List<Runner> examples() {
    return List.of(new SparkRunner(Cluster.SPARK));
  }
}
