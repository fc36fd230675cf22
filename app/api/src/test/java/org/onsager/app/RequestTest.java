package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.lang.reflect.Proxy;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.result.Select;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.plugin.Spec;

/** A fit is made once from one request, and shares nothing with its caller. */
class RequestTest {
  private static final Onsager ONSAGER = Onsager.create();
  private static final Samples D =
      Samples.of(
          DenseMatrix.wrapColumns(4, new double[] {-1, -1, 1, 1}), new double[] {0, 2, 4, 6});

  @Test
  void aFilterAndTheFittingItCameFromKeepTheirOwnLambdas() {
    Fitting lasso = ONSAGER.fit(D).lambda(0.5);
    FilterFitting tikhonov = lasso.filter(Spec.of("tikhonov")).lambda(1);
    assertThat(lasso.run().model().coefficients().get("x1")).isCloseTo(1.5, within(1e-7));
    lasso.lambda(3).intercept(false);
    Model ridge = tikhonov.run().model();
    assertThat(ridge.coefficients().get("x1")).isCloseTo(1, within(1e-7));
    assertThat(ridge.intercept()).isCloseTo(3, within(1e-7));
  }

  @Test
  void javaHearsOfMethodsAndNotFlags() {
    assertThatThrownBy(() -> ONSAGER.fit(D).lambda(1).select(Select.MINIMUM).run())
        .hasMessageContainingAll("select(...)", "lambda(...)")
        .hasMessageNotContaining("--");
    Samples classes = Samples.of(D.features(), new double[] {0, 1, 0, 1});
    assertThat(ONSAGER.fit(classes).filter(Spec.of("nu")).iterations(2).run().notices())
        .singleElement()
        .asString()
        .contains("loss(Spec.of(");
  }

  @Test
  void eachSetOfRowsIsStandardisedOnce() {
    assertThat(standardisations(fitting -> fitting.penalty(Spec.of("none")))).isEqualTo(1);
    assertThat(
            standardisations(
                fitting ->
                    fitting.penalty(Spec.parse("elastic-net:l1-ratio=0.1..0.9/5")).folds(10)))
        .isEqualTo(1 + 10);
  }

  private static int standardisations(UnaryOperator<Fitting> settings) {
    AtomicInteger count = new AtomicInteger();
    LinearAlgebra portable = LinearAlgebra.portable();
    StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    LinearAlgebra spy =
        (LinearAlgebra)
            Proxy.newProxyInstance(
                RequestTest.class.getClassLoader(),
                new Class<?>[] {LinearAlgebra.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("forEach")
                      && walker.walk(
                          frames ->
                              frames.anyMatch(
                                  frame -> frame.getDeclaringClass() == ColumnMoments.class))) {
                    count.incrementAndGet();
                  }
                  return method.invoke(portable, arguments);
                });
    SplittableRandom random = new SplittableRandom(1);
    double[] x = random.doubles(40).toArray();
    Samples samples =
        Samples.of(
            DenseMatrix.wrapColumns(40, x, random.doubles(40).toArray()),
            Vectors.of(40, i -> x[i] + random.nextDouble()));
    settings
        .apply(
            Onsager.create(binder -> binder.bind(LinearAlgebra.class).toInstance(spy)).fit(samples))
        .run();
    return count.get();
  }
}
