package org.onsager.scorer.model;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.row.CellText;

/**
 * A loss, kernel or expansion that a model file names.
 *
 * @param kind as a catalogue has it, such as {@code joint-loss}
 * @param spec its specification, such as {@code tweedie:power=1.5}, at its place in the file
 */
public record Part(String kind, JsonValue spec, Origin origin) {
  /** Whose code it was. A plugin may have the name of a built-in. */
  public enum Origin {
    BUILT_IN,
    PLUGIN,
    /** Before version 3, a file did not say. */
    UNKNOWN
  }

  /** The specification without its parameters. */
  public String name() {
    return spec.text().split(":", -1)[0].strip();
  }

  private Map<String, String> parameters() {
    Map<String, String> parameters = new TreeMap<>();
    Pattern.compile("[:,]([^=,]+)=([^,]*)")
        .matcher(spec.text())
        .results()
        .forEach(found -> parameters.put(found.group(1).strip(), found.group(2).strip()));
    return parameters;
  }

  /** A built-in's name and then those of its parameters, in alphabetical order; else empty. */
  String signature() {
    return origin == Origin.PLUGIN
        ? ""
        : (name() + " " + String.join(" ", parameters().keySet())).strip();
  }

  /** A parameter, which is zero or more. */
  double number(String key) {
    double number = CellText.number(parameters().getOrDefault(key, ""));
    spec.require(number >= 0 && Double.isFinite(number), "given a number for its " + key);
    return number;
  }
}
