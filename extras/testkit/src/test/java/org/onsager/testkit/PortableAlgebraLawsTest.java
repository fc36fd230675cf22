package org.onsager.testkit;

import java.util.List;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.testkit.junit.LinearAlgebraContract;

final class PortableAlgebraLawsTest extends LinearAlgebraContract {
  @Override
  protected List<LinearAlgebra> examples() {
    return List.of(LinearAlgebra.portable());
  }
}
