package com.example.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.onsager.core.function.Loss;
import org.onsager.testkit.junit.LossContract;

class ExponentialTest extends LossContract {
  @Override
  protected List<Loss> examples() {
    return List.of(new Exponential());
  }

  /** The laws tie everything else to the value, and cannot know which value was meant. */
  @Test
  void aMarginOfLogTwoHalvesTheLoss() {
    assertEquals(0.5, new Exponential().value(Math.log(2), 1), 1e-15);
    assertEquals(2, new Exponential().value(Math.log(2), -1), 1e-15);
  }
}
