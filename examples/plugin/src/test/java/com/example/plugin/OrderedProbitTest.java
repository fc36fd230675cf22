package com.example.plugin;

import java.util.List;
import org.onsager.core.function.JointLoss;
import org.onsager.testkit.junit.JointLossContract;

class OrderedProbitTest extends JointLossContract {
  @Override
  protected List<JointLoss> examples() {
    return List.of(new OrderedProbit());
  }
}
