package org.onsager.app.io;

import java.util.ArrayList;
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
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.plugin.Spec;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/** A place in a JSON document, read strictly: nothing is coerced, and every error names its key. */
public final class JsonValue {
  /** A map, a list, text, a number, a boolean or null. */
  private final @Nullable Object node;

  private final String place;

  private JsonValue(@Nullable Object node, String place) {
    this.node = node;
    this.place = place;
  }

  /**
   * Parses one document, in which no key is given twice. Only Jackson's parser is used, since its
   * object mapper is slow to start.
   */
  public static JsonValue parse(java.io.InputStream bytes) {
    JsonFactory factory =
        JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
    try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), bytes)) {
      Object root = parser.nextToken() == null ? null : tree(parser);
      if (parser.nextToken() != null) {
        throw new StreamReadException(parser, "Trailing text follows the document");
      }
      return new JsonValue(root, "");
    } catch (JacksonException e) {
      String line = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
      throw new InvalidInputException(
          "It is not valid JSON"
              + line
              + ": "
              + e.getOriginalMessage().lines().findFirst().orElse("")
              + ".",
          e);
    }
  }

  /** The value that starts at the current token. The parser limits the depth. */
  private static @Nullable Object tree(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String key; (key = parser.nextName()) != null; ) {
          parser.nextToken();
          members.put(key, tree(parser));
        }
        yield members;
      }
      case START_ARRAY -> {
        List<@Nullable Object> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(tree(parser));
        }
        yield elements;
      }
      case VALUE_STRING -> parser.getString();
      case VALUE_NUMBER_INT -> parser.getNumberValue();
      case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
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
        throw new InvalidInputException(Names.unknown("key", key, known));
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
      throw new InvalidInputException("The key '" + inner + "' is missing.");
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
    return keys().contains(key) ? Optional.of(get(key)) : Optional.empty();
  }

  public Optional<String> optionalText() {
    return optional().map(JsonValue::text);
  }

  public OptionalInt optionalWhole(int least) {
    return node == null ? OptionalInt.empty() : OptionalInt.of(whole(least, Integer.MAX_VALUE));
  }

  public Spec spec() {
    return Spec.parse(text());
  }

  /** The value whose text this is. */
  public <T> T oneOf(T[] values) {
    List<String> words = Arrays.stream(values).map(String::valueOf).toList();
    require(words.contains(text()), "one of " + Names.list(words));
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

  public long whole() {
    require(node instanceof Integer || node instanceof Long, "a whole number");
    return as(Number.class, "a whole number").longValue();
  }

  public int whole(int least, int most) {
    require(whole() >= least && whole() <= most, "from " + least + " to " + most);
    return (int) whole();
  }

  /** Throws, saying what the value must be, unless the condition holds. */
  public void require(boolean condition, String expected) {
    if (!condition) {
      throw new InvalidInputException(
          (place.isEmpty() ? "The document" : "'" + place + "'") + " must be " + expected + ".");
    }
  }
}
