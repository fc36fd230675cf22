package org.onsager.accelerator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.concurrent.Cancellation;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class WorkersTest {
  private final Workers workers = new Workers(3);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 49, 1_000_000})
  void runsEachTaskOnce(int count) {
    int[] runs = new int[count];
    workers.forEach(count, i -> runs[i]++);
    assertThat(Arrays.stream(runs).filter(n -> n == 1).count()).isEqualTo(count);
  }

  @Test
  void usesAllItsThreads() {
    Phaser meeting = new Phaser(3);
    workers.forEach(3, i -> meeting.arriveAndAwaitAdvance());
    assertThat(meeting.getPhase()).isEqualTo(1);
  }

  @Test
  void callsMayNest() {
    AtomicInteger runs = new AtomicInteger();
    workers.forEach(200, i -> workers.forEach(50, j -> runs.incrementAndGet()));
    assertThat(runs).hasValue(10_000);
  }

  @Test
  void rethrowsWhatTheFirstFailingTaskThrew() {
    RuntimeException first = new NoAnswerException("first");
    IntConsumer task =
        i -> {
          if (i >= 400) {
            throw i == 400 ? first : new NoAnswerException("later");
          }
        };
    for (int round = 0; round < 200; round++) {
      assertThatThrownBy(() -> workers.forEach(10_000, task)).isSameAs(first);
    }
  }

  @Test
  void anInterruptReachesTheHelpersAndLeavesThemFitForWork() {
    Thread caller = Thread.currentThread();
    Phaser meeting = new Phaser(3);
    IntConsumer endless =
        i -> {
          meeting.arriveAndAwaitAdvance();
          if (i == 0) {
            caller.interrupt();
          }
          while (true) {
            Cancellation.check();
          }
        };
    assertThatThrownBy(() -> workers.forEach(3, endless)).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    workers.forEach(
        3,
        i -> {
          meeting.arriveAndAwaitAdvance();
          Cancellation.check();
        });
  }

  @Test
  void refusesZeroThreads() {
    assertThatThrownBy(() -> new Workers(0))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("1 or more");
  }
}
