package org.onsager.app.io;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A place in a JSON document, read strictly: nothing is coerced, and every error names its key. */
public final class JsonValue {
  private final JsonNode node;
  private final String place;

  private JsonValue(JsonNode node, String place) {
    this.node = node;
    this.place = place;
  }

  /** Parses one document, in which no key is given twice. */
  public static JsonValue parse(java.io.InputStream bytes) {
    try {
      JsonMapper mapper =
          JsonMapper.builder()
              .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .build();
      return new JsonValue(mapper.readTree(bytes), "");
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
    require(node.isObject(), "an object");
    return List.copyOf(node.propertyNames());
  }

  public JsonValue get(String key) {
    require(node.isObject(), "an object");
    String inner = place.isEmpty() ? key : place + "." + key;
    if (!node.has(key)) {
      throw new InvalidInputException("The key '" + inner + "' is missing.");
    }
    return new JsonValue(node.get(key), inner);
  }

  /** Empty if the value is null. */
  public Optional<JsonValue> optional() {
    return node.isNull() ? Optional.empty() : Optional.of(this);
  }

  public <T> List<T> list(Function<JsonValue, T> element) {
    require(node.isArray(), "an array");
    return IntStream.range(0, node.size())
        .mapToObj(i -> element.apply(new JsonValue(node.get(i), place + "[" + i + "]")))
        .toList();
  }

  public String text() {
    require(node.isString(), "text");
    return node.stringValue();
  }

  public boolean flag() {
    require(node.isBoolean(), "true or false");
    return node.booleanValue();
  }

  public double number() {
    require(
        node.isNumber() && Double.isFinite(node.numberValue().doubleValue()), "a finite number");
    return node.numberValue().doubleValue();
  }

  public long whole() {
    require(node.isIntegralNumber() && node.canConvertToLong(), "a whole number");
    return node.longValue();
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
