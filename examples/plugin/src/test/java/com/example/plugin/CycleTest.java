package com.example.plugin;

import java.util.List;
import org.onsager.core.expansion.Expansion;
import org.onsager.testkit.junit.ExpansionContract;

class CycleTest extends ExpansionContract {
  @Override
  protected List<Expansion> examples() {
    return List.of(new Cycle(24));
  }
}
