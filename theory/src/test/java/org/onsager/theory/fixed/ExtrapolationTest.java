package org.onsager.theory.fixed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Teacher;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.State;

/** The quick search against continuation, which stands behind it. */
class ExtrapolationTest {
  private static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.portable());

  @ParameterizedTest
  @CsvSource({
    "squared, ridge, gaussian, sign, 1, 1e-3",
    "logistic, ridge, squared-uniform, sign, 3, 1e-3",
    "hinge, ridge, gaussian, sign, 2, 1e-3",
    "squared, lasso, geometric:condition=100, linear:variance=0.01, 0.6, 0.02",
    "huber, none, gaussian, linear:variance=0.5, 4, 0",
    "logistic, elastic-net, orthogonal, sign:flip=0.1, 2, 0.1"
  })
  void reachesTheSameFixedPoint(
      String loss, String penalty, String ensemble, String teacher, double alpha, double lambda) {
    Setting setting =
        new Setting(
            CONTEXT.create(Loss.KIND, loss),
            CONTEXT.create(Regularizer.KIND, penalty),
            CONTEXT.create(Ensemble.KIND, ensemble),
            CONTEXT.create(Teacher.KIND, teacher),
            CONTEXT.create(Prior.KIND, "gauss-bernoulli:density=0.3"));
    Blocks blocks = Blocks.of(setting, alpha, lambda);

    State quick = Extrapolation.from(blocks, FixedPoint.start(blocks)).orElseThrow();

    StateCoordinates local =
        new StateCoordinates(
            blocks, FixedPoint.byContinuation(blocks, Optional.empty()).orElseThrow());
    assertThat(local.significance(local.locate(quick))).isLessThan(1e-8);
  }
}
