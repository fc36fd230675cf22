package org.onsager.testkit;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.random.RandomGenerator;

/** A named property that must hold for every input drawn from a seed. */
public final class Law {
  private final String name;
  private final LongFunction<Optional<Violation>> search;

  private Law(String name, LongFunction<Optional<Violation>> search) {
    this.name = name;
    this.search = search;
  }

  /**
   * The law that the property throws for none of so many inputs.
   *
   * @param inputs draws one input, whose {@code toString} goes into a violation
   */
  public static <I> Law forAll(
      String name, int trials, Function<RandomGenerator, I> inputs, Consumer<I> property) {
    return new Law(
        name,
        seed -> {
          RandomGenerator random = new SplittableRandom(seed);
          for (int trial = 0; trial < trials; trial++) {
            I input = null;
            try {
              input = inputs.apply(random);
              property.accept(input);
            } catch (AssertionError | RuntimeException | LinkageError | StackOverflowError e) {
              return Optional.of(
                  new Violation(name, seed, input == null ? "draw " + trial : input.toString(), e));
            }
          }
          return Optional.empty();
        });
  }

  /** The law that the property throws for none of the inputs, which are drawn together. */
  static <I> Law forEach(
      String name, Function<RandomGenerator, List<I>> inputs, Consumer<I> property) {
    return new Law(
        name,
        seed ->
            inputs.apply(new SplittableRandom(seed)).stream()
                .map(input -> forAll(name, 1, unused -> input, property).check(seed))
                .flatMap(Optional::stream)
                .findFirst());
  }

  /** The property in words, as a report of failure shows it. */
  public String name() {
    return name;
  }

  /** The first input that breaks the law, if any does. The same seed gives the same answer. */
  public Optional<Violation> check(long seed) {
    return search.apply(seed);
  }

  @Override
  public String toString() {
    return name;
  }
}
