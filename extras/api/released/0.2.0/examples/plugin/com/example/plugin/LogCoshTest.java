package com.example.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.onsager.core.function.Loss;
import org.onsager.testkit.junit.LossContract;

class LogCoshTest extends LossContract {
  @Override
  protected List<Loss> examples() {
    return List.of(new LogCosh());
  }

  @Test
  void valuesFollowTheFormula() {
    assertEquals(Math.log(Math.cosh(2)), new LogCosh().value(1, 3), 1e-15);
    assertEquals(5e-21, new LogCosh().value(1e-10, 0), 1e-35);
  }
}
