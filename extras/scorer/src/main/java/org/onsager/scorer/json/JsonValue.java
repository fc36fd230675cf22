package org.onsager.scorer.json;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.scorer.expression.Expression;

/** A place in a JSON document, read strictly: nothing is coerced, and every error names its key. */
public final class JsonValue {
  /** A map, a list, text, a number, a boolean or null. */
  private final @Nullable Object node;

  private final String place;

  private JsonValue(@Nullable Object node, String place) {
    this.node = node;
    this.place = place;
  }

  /** Parses one document, in which no key is given twice. */
  public static JsonValue parse(String text) {
    return new JsonValue(new JsonParser(text).document(), "");
  }

  private <T> T as(Class<T> type, String expected) {
    require(type.isInstance(node), expected);
    return type.cast(Objects.requireNonNull(node));
  }

  /** This object, after checking that it has no key but these. */
  public JsonValue withKeys(String... allowed) {
    List<String> known = List.of(allowed);
    for (String key : keys()) {
      if (!known.contains(key)) {
        throw new DocumentException(Spelling.unknown("key", key, known));
      }
    }
    return this;
  }

  public List<String> keys() {
    Map<?, ?> members = as(Map.class, "an object");
    return members.keySet().stream().map(String::valueOf).toList();
  }

  public JsonValue get(String key) {
    Map<?, ?> members = as(Map.class, "an object");
    String inner = place.isEmpty() ? key : place + "." + key;
    if (!members.containsKey(key)) {
      throw new DocumentException("The key '" + inner + "' is missing.");
    }
    return new JsonValue(members.get(key), inner);
  }

  /** Empty if the value is null. */
  public Optional<JsonValue> optional() {
    return node == null ? Optional.empty() : Optional.of(this);
  }

  public <T> List<T> list(Function<JsonValue, T> element) {
    List<?> elements = as(List.class, "an array");
    return IntStream.range(0, elements.size())
        .mapToObj(i -> element.apply(new JsonValue(elements.get(i), place + "[" + i + "]")))
        .toList();
  }

  public String text() {
    return as(String.class, "text");
  }

  /** The member, unless the key is left out. */
  public Optional<JsonValue> find(String key) {
    return as(Map.class, "an object").containsKey(key) ? Optional.of(get(key)) : Optional.empty();
  }

  public Optional<String> optionalText() {
    return optional().map(JsonValue::text);
  }

  public OptionalInt optionalWhole(int least) {
    return node == null ? OptionalInt.empty() : OptionalInt.of(whole(least, Integer.MAX_VALUE));
  }

  public Expression expression() {
    String text = text();
    try {
      return Expression.parse(text);
    } catch (IllegalArgumentException e) {
      throw new DocumentException("In '" + place + "': " + e.getMessage());
    }
  }

  /** The value whose text this is. */
  public <T> T oneOf(T[] values) {
    List<String> words = Arrays.stream(values).map(String::valueOf).toList();
    require(words.contains(text()), "one of " + Spelling.list(words));
    return values[words.indexOf(text())];
  }

  public boolean flag() {
    return as(Boolean.class, "true or false");
  }

  public double number() {
    double value = as(Number.class, "a finite number").doubleValue();
    require(Double.isFinite(value), "a finite number");
    return value;
  }

  /** The flag under a key, which is false if the key is left out. */
  public boolean flag(String key) {
    return find(key).map(JsonValue::flag).orElse(false);
  }

  /** Each member of this object, in order. */
  public <T> Map<String, T> map(Function<JsonValue, T> member) {
    Map<String, T> members = new LinkedHashMap<>();
    keys().forEach(key -> members.put(key, member.apply(get(key))));
    return members;
  }

  public List<String> texts() {
    return list(JsonValue::text);
  }

  public double[] numbers() {
    return list(JsonValue::number).stream().mapToDouble(Double::doubleValue).toArray();
  }

  public double[] numbers(int count) {
    double[] numbers = numbers();
    require(numbers.length == count, count + " numbers");
    return numbers;
  }

  public double[] positive(int count) {
    double[] numbers = numbers(count);
    require(Arrays.stream(numbers).allMatch(number -> number > 0), "positive");
    return numbers;
  }

  public double[] ascending() {
    double[] numbers = numbers();
    require(
        IntStream.range(1, numbers.length).allMatch(k -> numbers[k - 1] < numbers[k]), "ascending");
    return numbers;
  }

  /** An array of arrays of this width. */
  public double[][] rows(int width) {
    return list(row -> row.numbers(width)).toArray(double[][]::new);
  }

  /** Refuses a value that stands for more bytes than the heap can hold. */
  public void requireMemory(double bytes) {
    require(
        bytes < Runtime.getRuntime().maxMemory(),
        "of fewer columns, or the Java heap larger, as by -Xmx16g");
  }

  public long whole() {
    require(node instanceof Long, "a whole number");
    return as(Number.class, "a whole number").longValue();
  }

  public int whole(int least, int most) {
    require(whole() >= least && whole() <= most, "from " + least + " to " + most);
    return (int) whole();
  }

  /** Throws, saying what the value must be, unless the condition holds. */
  public void require(boolean condition, String expected) {
    if (!condition) {
      throw new DocumentException(
          (place.isEmpty() ? "The document" : "'" + place + "'") + " must be " + expected + ".");
    }
  }
}
