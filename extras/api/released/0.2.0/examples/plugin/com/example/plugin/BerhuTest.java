package com.example.plugin;

import java.util.List;
import org.onsager.core.function.Regularizer;
import org.onsager.testkit.junit.RegularizerContract;

class BerhuTest extends RegularizerContract {
  @Override
  protected List<Regularizer> examples() {
    return List.of(new Berhu(0.1), new Berhu(3));
  }
}
