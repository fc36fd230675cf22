package org.onsager.core.plugin;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.onsager.core.InvalidInputException;

/**
 * A plugin as plain data, written {@code name} or {@code name:key=value,key=value}.
 *
 * @param arguments the parameters' values as text, in the order given
 */
public record Spec(String name, Map<String, String> arguments) implements Serializable {
  /** Copies the arguments, and keeps their order. */
  public Spec {
    arguments = Collections.unmodifiableMap(new LinkedHashMap<>(arguments));
  }

  /** A plugin's name with no arguments, so that its defaults apply. */
  public static Spec of(String name) {
    return new Spec(name, Map.of());
  }

  /** Reads the written form. Text after a comma that has no "=" belongs to the value before it. */
  public static Spec parse(String text) {
    int colon = text.indexOf(':');
    String name = (colon < 0 ? text : text.substring(0, colon)).strip();
    if (name.isEmpty()) {
      throw malformed(text, "it has no name");
    }
    Map<String, String> arguments = new LinkedHashMap<>();
    if (colon >= 0) {
      for (String part : text.substring(colon + 1).split(",(?=[^,]*=)", -1)) {
        int equals = part.indexOf('=');
        if (equals <= 0) {
          throw malformed(text, "'" + part + "' is not key=value");
        }
        String key = part.substring(0, equals).strip();
        if (arguments.put(key, part.substring(equals + 1).strip()) != null) {
          throw malformed(text, "it gives '" + key + "' twice");
        }
      }
    }
    return new Spec(name, arguments);
  }

  private static InvalidInputException malformed(String text, String reason) {
    return InvalidInputException.of(
        "Cannot read '%s': %s. Write name or name:key=value,key=value.", text, reason);
  }

  /** This specification with one more value, or a changed one. */
  public Spec with(String key, String value) {
    Map<String, String> changed = new LinkedHashMap<>(arguments);
    changed.put(key, value);
    return new Spec(name, changed);
  }

  /** This specification with the value of a declared parameter. */
  public <V> Spec with(Parameter<V> parameter, V value) {
    return with(parameter.name(), parameter.write(value));
  }

  @Override
  public String toString() {
    return arguments.isEmpty()
        ? name
        : arguments.entrySet().stream()
            .map(entry -> entry.getKey() + "=" + entry.getValue())
            .collect(Collectors.joining(",", name + ":", ""));
  }
}
