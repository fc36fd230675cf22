package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;

/** An interrupt ends any work with one exception, and harms nothing that comes after. */
final class CancellationTest {
  private static final Onsager ONSAGER = Onsager.create();
  private static final Path DATA =
      Path.of(System.getProperty("onsager.root"), "examples/data/diabetes.csv");

  private static Fitting fit() {
    return ONSAGER.fit(DATA).target("y");
  }

  private static void assertCancelled(Runnable work) {
    try {
      assertThatThrownBy(work::run).isExactlyInstanceOf(CancellationException.class);
      assertThat(Thread.currentThread().isInterrupted()).isTrue();
    } finally {
      var unused = Thread.interrupted();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"newton", "coordinate-descent", "augmented-lagrangian", "fista", "gvamp", "amp"})
  void aSolverStopsBeforeItsNextIteration(String solver) {
    AtomicInteger heard = new AtomicInteger();
    Control control =
        Control.DEFAULT.withListener(
            (iteration, coefficients, residual) -> {
              Thread.currentThread().interrupt();
              return heard.incrementAndGet() > 0;
            });
    assertCancelled(() -> fit().solver(Spec.of(solver)).control(control).run());
    assertThat(heard).hasValue(1);
  }

  @Test
  void foldsStopAndLeaveTheInstanceAsItWas() {
    double before = fit().folds(4).run().lambda();
    Thread caller = Thread.currentThread();
    // The first hundred fits are those to all rows.
    assertCancelled(
        () ->
            fit()
                .folds(4)
                .onProgress(
                    done -> {
                      if (done == 110) {
                        caller.interrupt();
                      }
                    })
                .run());
    assertThat(fit().folds(4).run().lambda()).isEqualTo(before);
  }

  @Test
  void aFilterStops() {
    assertCancelled(
        () ->
            fit()
                .filter(Spec.of("gradient-descent"))
                .kernel(Spec.of("gaussian"))
                .iterations(100_000)
                .onProgress(done -> Thread.currentThread().interrupt())
                .run());
  }

  @Test
  void nothingStartsOnAnInterruptedThread() {
    for (Runnable work :
        List.<Runnable>of(
            () -> fit().lambda(1).run(),
            () -> ONSAGER.theory().alpha(2).lambda(0.1).run(),
            () -> ONSAGER.simulate().alpha(2).lambda(0.1).size(50).run())) {
      Thread.currentThread().interrupt();
      assertCancelled(work);
    }
  }
}
