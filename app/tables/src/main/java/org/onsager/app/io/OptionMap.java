package org.onsager.app.io;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;

/** The settings that were given, each with a value of its own type. Immutable. */
public final class OptionMap {
  public static final OptionMap EMPTY = new OptionMap(Map.of());

  /** The types whose text is their word. */
  private static final List<Class<?>> PLAIN =
      List.of(String.class, Character.class, Boolean.class, Enum.class, Charset.class);

  private final Map<Option<?>, Object> values;

  private OptionMap(Map<Option<?>, Object> values) {
    this.values = values;
  }

  /** The same with this value, which replaces an earlier one unless its type adds them up. */
  public <T> OptionMap with(Option<T> option, T value) {
    option.check.accept(value);
    T merged = find(option).map(old -> option.type().merge().apply(old, value)).orElse(value);
    OptionMap changed = without(option);
    if (!option.neutral.equals(Optional.of(merged))) {
      changed.values.put(option, merged);
    }
    return changed;
  }

  /** The same from a value as it is typed. A setting for reading needs no lookup. */
  public <T> OptionMap parse(
      Option<T> option, List<String> words, OptionType.@Nullable Lookup lookup) {
    try {
      return with(option, option.type().parser().apply(words, lookup));
    } catch (InvalidInputException e) {
      throw e.message().settings().contains(option) ? e : e.within("Invalid ", option, ": ");
    }
  }

  public OptionMap without(Option<?> option) {
    Map<Option<?>, Object> rest = new HashMap<>(values);
    rest.remove(option);
    return new OptionMap(rest);
  }

  public boolean has(Option<?> option) {
    return values.containsKey(option);
  }

  /** Its value, if it was given. */
  @SuppressWarnings("unchecked") // Only with() puts values.
  public <T> Optional<T> find(Option<T> option) {
    return Optional.ofNullable((T) values.get(option));
  }

  /** Its value or its default, which it must have, as every switch and list does. */
  public <T> T get(Option<T> option) {
    return find(option).or(() -> option.neutral).orElseThrow();
  }

  /** The rows of the table that were given, in its order. */
  public List<Option<?>> given() {
    return Options.all().stream().filter(this::has).toList();
  }

  /** Refuses the first setting that this kind does not take. The cause chose the kind. */
  public void requireTakenBy(FitKind kind, Object... cause) {
    given().forEach(option -> kind.require(option, Message.of(cause)));
  }

  /** Refuses a setting without the one that it needs, and two that give the same thing. */
  public void requireConsistent() {
    for (Option<?> option : given()) {
      if (option.needed.filter(other -> !has(other)).isPresent()) {
        throw new InvalidInputException(
            Message.format("%s needs %s.", option, option.needed.get())
                .mend("Add it, or leave %s out.", option));
      }
    }
    for (Options.Rivals rivals : Options.RIVALS) {
      List<Option<?>> both = rivals.options().stream().filter(this::has).toList();
      if (both.size() > 1) {
        throw InvalidInputException.of(
            "Both %s and %s %s", both.get(0), both.get(1), rivals.fault());
      }
    }
  }

  /** The text of each setting that a model keeps. */
  public Map<Message.Setting, String> recorded() {
    Map<Message.Setting, String> texts = new LinkedHashMap<>();
    given().forEach(option -> text(option).ifPresent(text -> texts.put(option, text)));
    return texts;
  }

  private <T> Optional<String> text(Option<T> option) {
    return option.record.map(text -> text.apply(get(option)));
  }

  /** The words of the settings that need no lookup, by key. Unlike a map, they can be sent away. */
  public Map<String, List<String>> words() {
    Map<String, List<String>> words = new LinkedHashMap<>();
    for (Option<?> option : given()) {
      Object value = get(option);
      List<?> items = value instanceof List<?> list ? list : List.of(value);
      if (items.stream().allMatch(item -> PLAIN.stream().anyMatch(type -> type.isInstance(item)))) {
        words.put(option.key(), items.stream().map(String::valueOf).toList());
      }
    }
    return words;
  }

  /** The inverse of {@link #words}. */
  public static OptionMap ofWords(Map<String, List<String>> words) {
    OptionMap options = EMPTY;
    for (Map.Entry<String, List<String>> each : words.entrySet()) {
      options = options.parse(Options.named(each.getKey()), each.getValue(), null);
    }
    return options;
  }

  /** The file, to be read as these settings say. */
  public DataFile applyTo(DataFile file) {
    requireConsistent();
    DataFile changed = file;
    for (Option<?> option : given()) {
      changed = apply(option, changed);
    }
    return changed;
  }

  /** The same for test rows, which need not be in a workbook because the training rows are. */
  public DataFile applyToTest(DataFile file) {
    boolean workbook = file.path().toString().matches("(?is).*\\.xls[xm]");
    return (workbook ? this : without(Options.SHEET)).applyTo(file);
  }

  private <T> DataFile apply(Option<T> option, DataFile file) {
    return option.reader.map(reader -> reader.apply(file, get(option))).orElse(file);
  }
}
