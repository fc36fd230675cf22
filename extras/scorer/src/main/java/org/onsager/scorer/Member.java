package org.onsager.scorer;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonReader;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.score.Overflow;

/** A value in a model file, which knows its place there. */
record Member(@Nullable Object value, String path) {
  static Member parse(String text) {
    try {
      String json = text.startsWith("\uFEFF") ? text.substring(1) : text;
      Member root = new Member(JsonParser.object().from(json), "");
      requireDistinctKeys(JsonReader.from(json), "");
      return root;
    } catch (JsonParserException e) {
      throw new ScoringException("The model file is damaged, or is not JSON: " + e.getMessage());
    }
  }

  /** The parser would keep the last of two values in silence. */
  private static void requireDistinctKeys(JsonReader reader, String path)
      throws JsonParserException {
    if (reader.current() == JsonReader.Type.OBJECT) {
      Set<String> seen = new HashSet<>();
      for (reader.object(); reader.next(); ) {
        String key = reader.key();
        String inner = path.isEmpty() ? key : path + "." + key;
        new Member(null, inner).require(seen.add(key), "given once");
        requireDistinctKeys(reader, inner);
      }
    } else if (reader.current() == JsonReader.Type.ARRAY) {
      for (reader.array(); reader.next(); ) {
        requireDistinctKeys(reader, path);
      }
    }
  }

  Member require(boolean holds, String expected) {
    if (!holds) {
      throw new ScoringException(
          "The model file is damaged: "
              + (path.isEmpty() ? "it" : "'" + path + "'")
              + " must be "
              + expected
              + ".");
    }
    return this;
  }

  private <T> T as(Class<T> type, String expected) {
    require(type.isInstance(value), expected);
    return type.cast(Objects.requireNonNull(value));
  }

  Member get(String key) {
    JsonObject object = as(JsonObject.class, "an object");
    return new Member(object.get(key), path.isEmpty() ? key : path + "." + key)
        .require(object.containsKey(key), "present");
  }

  /** Empty if the key is absent. */
  Optional<Member> find(String key) {
    return as(JsonObject.class, "an object").containsKey(key)
        ? Optional.of(get(key))
        : Optional.empty();
  }

  /** Empty if the value is null. The key must be there. */
  Optional<Member> nullable(String key) {
    return Optional.of(get(key)).filter(member -> member.value != null);
  }

  List<String> keys() {
    return List.copyOf(as(JsonObject.class, "an object").keySet());
  }

  /**
   * Refuses any other key, which may be a misspelt one that changes predictions, and the absence of
   * any of these but the ones that end in "?".
   */
  Member withKeys(String allowed) {
    Stream.of(allowed.split(" ", -1)).filter(key -> !key.endsWith("?")).forEach(this::get);
    List<String> known = List.of(allowed.replace("?", "").split(" ", -1));
    keys().forEach(key -> get(key).require(known.contains(key), "absent"));
    return this;
  }

  List<Member> list() {
    JsonArray array = as(JsonArray.class, "an array");
    return IntStream.range(0, array.size())
        .mapToObj(k -> new Member(array.get(k), path + "[" + k + "]"))
        .toList();
  }

  String text() {
    return as(String.class, "text");
  }

  List<String> texts() {
    return list().stream().map(Member::text).toList();
  }

  /** False if the key is absent. */
  boolean flag(String key) {
    return find(key).map(flag -> flag.as(Boolean.class, "true or false")).orElse(false);
  }

  double number() {
    double number = as(Number.class, "a number").doubleValue();
    require(Double.isFinite(number), "finite");
    return number;
  }

  double coefficient() {
    return require(Math.abs(number()) <= Overflow.MAX_COEFFICIENT, Overflow.COEFFICIENT).number();
  }

  int whole() {
    require(number() >= 0 && number() == (int) number(), "a whole number");
    return (int) number();
  }

  double[] numbers() {
    return list().stream().mapToDouble(Member::number).toArray();
  }

  double[] numbers(int count) {
    return require(list().size() == count, count + " numbers").numbers();
  }

  double[] positive(int count) {
    double[] numbers = numbers(count);
    require(Arrays.stream(numbers).allMatch(number -> number > 0), "positive");
    return numbers;
  }

  double[] ascending() {
    double[] numbers = numbers();
    require(
        IntStream.range(1, numbers.length).allMatch(k -> numbers[k - 1] < numbers[k]), "ascending");
    return numbers;
  }

  /** An array of arrays of this width. */
  double[][] rows(int width) {
    return list().stream().map(row -> row.numbers(width)).toArray(double[][]::new);
  }

  /** Of a specification, such as {@code tweedie:power=1.5}. */
  String name() {
    return text().split(":", -1)[0];
  }

  /** One of a specification's numbers, which is zero or more. */
  double parameter(String key) {
    Matcher given =
        Pattern.compile("[:,]" + key + "=(\\d+\\.?\\d*([eE][-+]?\\d+)?)(,|$)").matcher(text());
    require(given.find(), "given its " + key);
    return Double.parseDouble(given.group(1));
  }

  /** Refuses a specification with any other parameter, which is that of a plugin of this name. */
  Member withParameters(String kind, String... known) {
    Matcher given = Pattern.compile("[:,]([^=,]+)=").matcher(text());
    if (!given.results().allMatch(each -> List.of(known).contains(each.group(1)))) {
      throw notBuiltIn(kind);
    }
    return this;
  }

  ScoringException notBuiltIn(String kind) {
    return notBuiltIn(kind, name());
  }

  static ScoringException notBuiltIn(String kind, String name) {
    return new ScoringException(
        "The model needs the "
            + kind
            + " '"
            + name
            + "' of a plugin, and the scorer has only built-in ones. Predict with onsager-app and"
            + " that plugin.");
  }
}
