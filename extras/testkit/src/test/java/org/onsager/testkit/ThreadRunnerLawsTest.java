package org.onsager.testkit;

import java.util.List;
import org.onsager.core.plugin.Runner;
import org.onsager.core.plugin.ThreadRunner;
import org.onsager.testkit.junit.RunnerContract;

final class ThreadRunnerLawsTest extends RunnerContract {
  @Override
  protected List<Runner> examples() {
    return List.of(new ThreadRunner(1), new ThreadRunner(3));
  }
}
