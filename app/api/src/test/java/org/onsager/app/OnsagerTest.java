package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.inject.Guice;
import com.google.inject.util.Modules;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Solver;
import org.onsager.losses.Huber;
import org.onsager.regularizers.Ridge;

class OnsagerTest {
  private static final Samples D =
      Samples.of(
          DenseMatrix.wrapColumns(4, new double[] {-1, -1, 1, 1}), new double[] {0, 2, 4, 6});

  @Test
  void fitsSamplesWithPluginObjects() {
    Model model =
        Onsager.create().fit(D).loss(new Huber(100)).penalty(new Ridge()).lambda(1).run().model();
    assertThat(model.coefficients().get("x1")).isCloseTo(1, within(1e-7));
    assertThat(model.predict(DenseMatrix.ofRows(new double[] {2})).get(0).value())
        .isCloseTo(5, within(1e-7));
  }

  @Test
  void codesTwoValuedSamplesAsClasses() {
    Samples samples =
        Samples.of(
            DenseMatrix.wrapColumns(6, new double[] {0, 0, 0, 1, 1, 1}),
            new double[] {0, 0, 1, 0, 1, 1});
    Model model =
        Onsager.create().fit(samples, List.of("dose")).penalty(Spec.of("none")).run().model();
    assertThat(model.positiveClass()).contains("1");
    assertThat(model.coefficients().get("dose")).isCloseTo(Math.log(4), within(1e-7));
  }

  @Test
  void offsetsAreNotForgotten() {
    Model model =
        Onsager.create().fit(D.withOffsets(new double[] {1, 1, 1, 1})).lambda(0).run().model();
    Matrix row = DenseMatrix.ofRows(new double[] {1});
    assertThat(model.predict(row, new double[] {10}).get(0).link()).isCloseTo(14, within(1e-7));
    assertThatThrownBy(() -> model.predict(row)).hasMessageContaining("offsets");
  }

  @Test
  void overriddenAlgebraReachesTheSolver() {
    Set<Class<?>> callers = ConcurrentHashMap.newKeySet();
    LinearAlgebra portable = LinearAlgebra.portable();
    StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    LinearAlgebra spy =
        (LinearAlgebra)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {LinearAlgebra.class},
                (proxy, method, arguments) -> {
                  walker.forEach(frame -> callers.add(frame.getDeclaringClass().getNestHost()));
                  return method.invoke(portable, arguments);
                });
    Onsager onsager =
        Guice.createInjector(
                Modules.override(new OnsagerModule())
                    .with(binder -> binder.bind(LinearAlgebra.class).toInstance(spy)))
            .getInstance(Onsager.class);

    FitResult result = onsager.fit(D).lambda(0.5).run();

    assertThat(result.model().coefficients().get("x1")).isCloseTo(1.5, within(1e-7));
    // The estimator uses the algebra too, so only a call from within a solver counts.
    assertThat(callers)
        .anyMatch(
            caller ->
                Solver.class.isAssignableFrom(caller)
                    || Solver.Session.class.isAssignableFrom(caller));
  }

  @Test
  void defaultsComeFromTheCatalogue() {
    Catalogue reduced =
        new Catalogue(
            Catalogue.load().providers().stream()
                .filter(provider -> !provider.name().equals("lasso"))
                .toList());
    Onsager onsager = Onsager.create(binder -> binder.bind(Catalogue.class).toInstance(reduced));
    assertThatThrownBy(() -> onsager.fit(D).lambda(1).run())
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("Unknown penalty 'lasso'");
  }
}
