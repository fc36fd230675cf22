package org.onsager.core.plugin;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;

/** One declared setting of a plugin. Help, parsing and validation all come from it. */
public final class Parameter<V> {
  private final String name;
  private final String description;
  private final Type<V> type;
  private final @Nullable V defaultValue;

  private record Type<V>(
      String allowed,
      Function<String, Optional<V>> reader,
      Function<V, String> writer,
      List<String> samples,
      boolean oneNumber) {}

  private Parameter(String name, String description, Type<V> type, @Nullable V defaultValue) {
    this.name = name;
    this.description = description;
    this.type = type;
    this.defaultValue = defaultValue;
  }

  /** Declares a real number within a range. It has no default until it is given one. */
  public static Parameter<Double> number(String name, String description, Range range) {
    Type<Double> type =
        new Type<>(
            "a number " + range, text -> read(text, range), Numbers::exact, samples(range), true);
    return new Parameter<>(name, description, type, null);
  }

  /** Declares a real number within a range, or {@code auto}, which is read as empty. */
  public static Parameter<OptionalDouble> numberOrAuto(
      String name, String description, Range range) {
    Type<OptionalDouble> type =
        new Type<>(
            "a number " + range + ", or auto",
            text ->
                text.equals("auto")
                    ? Optional.of(OptionalDouble.empty())
                    : read(text, range).map(OptionalDouble::of),
            value -> value.isPresent() ? Numbers.exact(value.getAsDouble()) : "auto",
            samples(range),
            true);
    return new Parameter<>(name, description, type, null);
  }

  /** Declares a whole number within a range. It has no default until it is given one. */
  public static Parameter<Integer> integer(String name, String description, Range range) {
    Type<Integer> type =
        new Type<>(
            "a whole number " + range,
            text ->
                read(text, range).filter(value -> value == value.intValue()).map(Double::intValue),
            String::valueOf,
            samples(range),
            true);
    return new Parameter<>(name, description, type, null);
  }

  /** One of a few values, each written as its {@code toString}. */
  public static <V> Parameter<V> choice(String name, String description, List<V> values) {
    Type<V> type =
        new Type<>(
            values.stream().map(String::valueOf).collect(Collectors.joining(" or ")),
            text -> values.stream().filter(value -> value.toString().equals(text)).findFirst(),
            String::valueOf,
            values.stream().map(String::valueOf).toList(),
            values.stream().allMatch(Number.class::isInstance));
    return new Parameter<>(name, description, type, null);
  }

  /** One or more numbers with spaces or commas between them. */
  public static Parameter<List<Double>> numbers(String name, String description, Range range) {
    Type<List<Double>> type =
        new Type<>(
            "numbers " + range + " separated by spaces",
            text -> {
              String[] words = text.split(" *, *| +", -1);
              List<Double> values =
                  Arrays.stream(words).flatMap(word -> read(word, range).stream()).toList();
              return values.size() == words.length ? Optional.of(values) : Optional.empty();
            },
            values -> values.stream().map(Numbers::exact).collect(Collectors.joining(" ")),
            samples(range),
            false);
    return new Parameter<>(name, description, type, null);
  }

  /** A file that holds a matrix, for {@link Context#read}. */
  public static Parameter<MatrixFile> matrix(String name, String description) {
    Type<MatrixFile> type =
        new Type<>(
            "the path of a table of numbers",
            text -> text.isEmpty() ? Optional.empty() : Optional.of(new MatrixFile(text)),
            MatrixFile::path,
            List.of(),
            false);
    return new Parameter<>(name, description, type, null);
  }

  private static List<String> samples(Range range) {
    return DoubleStream.of(
            2, 0.5, (range.low() + range.high()) / 2, range.low() + 1, range.high() - 1)
        .filter(Double::isFinite)
        .mapToObj(Numbers::exact)
        .toList();
  }

  private static Optional<Double> read(String text, Range range) {
    return Numbers.parse(text).stream().filter(range::contains).boxed().findFirst();
  }

  /** This parameter with a value for specifications that leave it out. */
  public Parameter<V> withDefault(V value) {
    return new Parameter<>(name, description, type, check(value));
  }

  /** The key in a specification, such as {@code delta} in {@code huber:delta=2}. */
  public String name() {
    return name;
  }

  /** The phrase that help shows beside the name. */
  public String description() {
    return description;
  }

  /** The values it takes, in words: "a number &gt; 0". */
  public String allowed() {
    return type.allowed();
  }

  /** Whether its value is a single number, so that several stand for a grid. */
  public boolean takesOneNumber() {
    return type.oneNumber();
  }

  /** The value that is used when a specification leaves this one out, if there is one. */
  public Optional<V> defaultValue() {
    return Optional.ofNullable(defaultValue);
  }

  /** The default as a specification would give it. */
  public Optional<String> defaultText() {
    return defaultValue().map(this::write);
  }

  /** Returns the value if it is allowed, so that a constructor checks what a specification does. */
  public V check(V value) {
    return parse(write(value));
  }

  /** Some allowed value, unless it would have to name a file. */
  Optional<String> sample() {
    return type.samples().stream()
        .filter(text -> type.reader().apply(text).isPresent())
        .findFirst();
  }

  V parse(String text) {
    return type.reader()
        .apply(text)
        .orElseThrow(
            () -> InvalidInputException.of("'%s' must be %s, not '%s'.", name, allowed(), text));
  }

  String write(V value) {
    return type.writer().apply(value);
  }
}
