package org.onsager.app.io;

import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.onsager.core.Numbers;
import org.onsager.scorer.json.JsonObject;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/**
 * Writes maps, lists, text, numbers and booleans as strict JSON: a number that is not finite is
 * null. Only Jackson's generator is used, since its object mapper is slow to start.
 */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();
  private static final ObjectWriteContext INDENTED =
      new ObjectWriteContext.Base() {
        @Override
        public PrettyPrinter getPrettyPrinter() {
          DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
          Separators separators =
              Separators.createDefaultInstance()
                  .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                  .withArrayEmptySeparator("")
                  .withObjectEmptySeparator("");
          return new DefaultPrettyPrinter(separators)
              .withObjectIndenter(indenter)
              .withArrayIndenter(indenter);
        }
      };

  private Json() {}

  /** An indented document that ends in a line break. */
  public static String document(Object value) {
    return text(value, INDENTED) + "\n";
  }

  /** The value on one line. */
  public static String line(Object value) {
    return text(value, ObjectWriteContext.empty());
  }

  private static String text(Object value, ObjectWriteContext context) {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = FACTORY.createGenerator(context, text)) {
      write(value, generator);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator generator) {
    if (value == null || (value instanceof Double number && !Double.isFinite(number))) {
      generator.writeNull();
    } else if (value instanceof JsonObject object) {
      write(object.members(), generator);
    } else if (value instanceof Optional<?> optional) {
      write(optional.orElse(null), generator);
    } else if (value instanceof OptionalInt optional) {
      write(optional.isPresent() ? optional.getAsInt() : null, generator);
    } else if (value instanceof OptionalDouble optional) {
      write(optional.orElse(Double.NaN), generator);
    } else if (value instanceof Map<?, ?> map) {
      generator.writeStartObject();
      map.forEach((key, entry) -> write(entry, generator.writeName(String.valueOf(key))));
      generator.writeEndObject();
    } else if (value instanceof List<?> list) {
      generator.writeStartArray();
      list.forEach(entry -> write(entry, generator));
      generator.writeEndArray();
    } else if (value instanceof double[] numbers) {
      // On one line, so that a matrix has a line per row.
      generator.writeRawValue(
          Arrays.stream(numbers)
              .mapToObj(number -> Double.isFinite(number) ? Numbers.exact(number) : "null")
              .collect(Collectors.joining(", ", "[", "]")));
    } else if (value instanceof Double number) {
      generator.writeNumber(Numbers.exact(number));
    } else if (value instanceof Number whole) {
      generator.writeNumber(whole.longValue());
    } else if (value instanceof Boolean flag) {
      generator.writeBoolean(flag);
    } else {
      generator.writeString(value.toString());
    }
  }
}
