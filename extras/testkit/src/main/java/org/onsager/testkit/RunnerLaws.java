package org.onsager.testkit;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;

/** The laws of a runner. Its tasks are plain data, so it may send them to another process. */
record RunnerLaws(Runner runner, Context context) {
  private static final String FAILURE = "This failure is part of the test.";

  /** Squares a number through the context, and fails on a negative one. */
  private record Square(int number) implements Runner.Task<Double> {
    @Override
    public Double run(Context context) {
      if (number < 0) {
        throw new InvalidInputException(FAILURE);
      }
      double[] vector = {number};
      return context.algebra().dot(vector, vector);
    }
  }

  List<Law> all() {
    return List.of(
        law("each result once, at its index", this::deliversEachResult),
        law("results on the calling thread", this::deliversOnCallingThread),
        law(
            "a task's failure is passed on",
            tasks ->
                expectFailure(
                    Stream.concat(tasks.stream(), Stream.of(new Square(-1))).toList(),
                    (index, result) -> {})),
        law(
            "a receiver's failure is passed on",
            tasks ->
                expectFailure(
                    Stream.concat(tasks.stream(), Stream.of(new Square(1))).toList(),
                    (index, result) -> {
                      throw new InvalidInputException(FAILURE);
                    })));
  }

  private static Law law(String name, Consumer<List<Square>> property) {
    return Law.forEach(
        name,
        random ->
            IntStream.of(0, 1, 20)
                .mapToObj(count -> random.ints(count, 0, 1000).mapToObj(Square::new).toList())
                .toList(),
        property);
  }

  private void deliversEachResult(List<Square> tasks) {
    Map<Integer, Double> results = Collections.synchronizedMap(new HashMap<>());
    runner.run(
        tasks,
        context,
        (index, result) ->
            Expect.that(results.put(index, result) == null, "result {} comes twice", index));
    Map<Integer, Double> expected =
        IntStream.range(0, tasks.size())
            .boxed()
            .collect(Collectors.toMap(k -> k, k -> tasks.get(k).run(context)));
    Expect.that(results.equals(expected), "the results are {}, not {}", results, expected);
  }

  private void deliversOnCallingThread(List<Square> tasks) {
    Set<Thread> threads = Collections.synchronizedSet(new HashSet<>());
    runner.run(tasks, context, (index, result) -> threads.add(Thread.currentThread()));
    threads.remove(Thread.currentThread());
    Expect.that(threads.isEmpty(), "the receiver is called on {}", threads);
  }

  /** The exception must keep its type, which decides the exit code. */
  private void expectFailure(List<Square> tasks, Runner.Receiver<Double> receiver) {
    try {
      runner.run(tasks, context, receiver);
    } catch (InvalidInputException e) {
      Expect.that(FAILURE.equals(e.getMessage()), "it throws another exception: {}", e);
      return;
    }
    throw new AssertionError("it returns as if all had gone well");
  }
}
