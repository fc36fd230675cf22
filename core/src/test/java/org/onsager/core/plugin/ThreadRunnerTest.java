package org.onsager.core.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.LinearAlgebra;

class ThreadRunnerTest {
  private static final Context CONTEXT =
      new Context(new Catalogue(List.of()), LinearAlgebra.portable());

  private record Job(Supplier<Integer> work, double bytes) implements Runner.Task<Integer> {
    @Override
    public Integer run(Context context) {
      return work.get();
    }
  }

  @Test
  void handsOverAResultWhileAnEarlierTaskStillRuns() {
    CompletableFuture<Integer> second =
        new CompletableFuture<Integer>().orTimeout(1, TimeUnit.MINUTES);
    List<String> heard = new ArrayList<>();
    new ThreadRunner(2)
        .run(
            List.of(new Job(() -> second.join() + 1, 0), new Job(() -> 7, 0)),
            CONTEXT,
            (index, result) -> {
              heard.add(index + ":" + result);
              second.complete(result);
            });
    assertThat(heard).containsExactly("1:7", "0:8");
  }

  @Test
  void startsNoTaskUntilThereIsRoomForIt() {
    AtomicInteger received = new AtomicInteger();
    Job large = new Job(received::get, 0.5 * (double) Runtime.getRuntime().maxMemory());
    new ThreadRunner(4)
        .run(
            Collections.nCopies(6, large),
            CONTEXT,
            (index, result) ->
                assertThat(result).isEqualTo(index).isEqualTo(received.getAndIncrement()));
    assertThat(received).hasValue(6);
  }

  @Test
  void aFailureIsPassedOnAndEndsTheRun() {
    AtomicInteger later = new AtomicInteger();
    Job failing =
        new Job(
            () -> {
              throw new NoAnswerException("Nothing.");
            },
            0);
    assertThatThrownBy(
            () ->
                new ThreadRunner(1)
                    .run(
                        List.of(failing, new Job(later::incrementAndGet, 0)),
                        CONTEXT,
                        (index, result) -> {}))
        .isInstanceOf(NoAnswerException.class);
    assertThat(later).hasValue(0);
  }
}
