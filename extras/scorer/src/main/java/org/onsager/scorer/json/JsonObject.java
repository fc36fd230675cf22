package org.onsager.scorer.json;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** An object to be written as JSON, with its members in the order of their adding. */
public final class JsonObject {
  private final Map<String, Object> members = new LinkedHashMap<>();

  /** By key. */
  public Map<String, Object> members() {
    return Collections.unmodifiableMap(members);
  }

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

  /** Adds a flag, unless it is false. */
  public JsonObject withFlag(String key, boolean flag) {
    return flag ? with(key, true) : this;
  }
}
