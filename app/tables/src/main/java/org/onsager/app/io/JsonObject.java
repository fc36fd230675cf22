package org.onsager.app.io;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** An object for {@link Json} to write, with its members in the order of their adding. */
public final class JsonObject {
  final Map<String, Object> members = new LinkedHashMap<>();

  /** Adds a member. An empty optional of any kind is written as null. */
  public JsonObject with(String key, Object value) {
    members.put(key, value);
    return this;
  }

  /** Adds a member, unless there is no value. */
  public JsonObject withAny(String key, Optional<?> value) {
    value.ifPresent(present -> members.put(key, present));
    return this;
  }
}
