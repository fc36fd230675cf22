package org.onsager.accelerator;

import java.util.List;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.testkit.junit.LinearAlgebraContract;

final class AlgebraLawsTest extends LinearAlgebraContract {
  @Override
  protected List<LinearAlgebra> examples() {
    return List.of(
        new Accelerator().create(2),
        new AcceleratedAlgebra(new PlainKernels("plain loops"), () -> false, new Workers(2)));
  }
}
