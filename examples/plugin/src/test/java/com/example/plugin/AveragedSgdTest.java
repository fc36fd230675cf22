package com.example.plugin;

import java.util.List;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.testkit.junit.FilterContract;

class AveragedSgdTest extends FilterContract {
  @Override
  protected List<SpectralFilter> examples() {
    return List.of(new AveragedSgd());
  }
}
