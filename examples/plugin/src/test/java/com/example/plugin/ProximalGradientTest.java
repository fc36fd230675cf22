package com.example.plugin;

import java.util.List;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.solver.Solver;
import org.onsager.testkit.junit.SolverContract;

class ProximalGradientTest extends SolverContract {
  @Override
  protected List<Solver> examples() {
    return List.of(new ProximalGradient(LinearAlgebra.portable()));
  }
}
