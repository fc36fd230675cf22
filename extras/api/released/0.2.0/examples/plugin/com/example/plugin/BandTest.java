package com.example.plugin;

import java.util.List;
import org.onsager.core.teacher.Ensemble;
import org.onsager.testkit.junit.EnsembleContract;

class BandTest extends EnsembleContract {
  @Override
  protected List<Ensemble> examples() {
    return List.of(new Band(0.1), new Band(0.9));
  }
}
