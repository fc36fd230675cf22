package org.onsager.core;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sentences for a user, in which settings are named as data. Each front end writes a setting in its
 * own {@link Style}, so the command line shows a flag where Java shows a method. Immutable.
 */
public final class Message implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Something that a user can set, perhaps with a value. Its three texts are all that it is. */
  public static class Setting implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String key;
    private final String value;
    private final String call;

    /** See {@link #key}, {@link #value} and {@link #call}. */
    public Setting(String key, String value, String call) {
      this.key = key;
      this.value = value;
      this.call = call;
    }

    /** A setting with no particular value, and the Java method that sets it. */
    public static Setting of(String key, String method) {
      return new Setting(key, "", method + "(...)");
    }

    /** This setting with a value, as it is typed and as the Java method's arguments. */
    public final Setting to(String typed, String arguments) {
      return new Setting(key, typed, call.substring(0, call.indexOf('(') + 1) + arguments + ")");
    }

    /** Its name on the command line and in an experiment file, such as "fold-column". */
    public final String key() {
      return key;
    }

    /** The value as it is typed there; empty for none. */
    public final String value() {
      return value;
    }

    /** The same in Java, such as "foldColumn(...)". */
    public final String call() {
      return call;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
      return other instanceof Setting that
          && key.equals(that.key)
          && value.equals(that.value)
          && call.equals(that.call);
    }

    @Override
    public final int hashCode() {
      return key.hashCode();
    }

    @Override
    public final String toString() {
      return call;
    }
  }

  /** How a front end writes a setting. */
  @FunctionalInterface
  public interface Style {
    /** As a method call: {@code withMissing(Missing.DROP)}. */
    Style JAVA = Setting::call;

    /** As a flag: {@code --missing drop}. */
    Style FLAGS = setting -> ("--" + setting.key() + " " + setting.value()).strip();

    /** The setting as this front end's users know it. */
    String write(Setting setting);
  }

  /** Both lists hold text and settings. */
  private final List<Serializable> cause;

  private final List<Serializable> mend;

  private Message(List<Serializable> cause, List<Serializable> mend) {
    this.cause = cause;
    this.mend = mend;
  }

  /** Joins settings, other messages, and anything else by its text. */
  public static Message of(Object... parts) {
    return new Message(flatten(parts), List.of());
  }

  /**
   * Puts each value, as {@link #of} takes it, in the place of the next {@code %s}. Nothing else in
   * the template is special.
   */
  public static Message format(String template, Object... values) {
    return new Message(fill(template, values), List.of());
  }

  private static List<Serializable> fill(String template, Object[] values) {
    String[] words = template.split("%s", -1);
    if (words.length != values.length + 1) {
      throw new IllegalArgumentException(values.length + " values for: " + template);
    }
    return flatten(
        IntStream.range(0, 2 * words.length - 1)
            .mapToObj(k -> k % 2 == 0 ? words[k / 2] : values[k / 2])
            .filter(part -> !"".equals(part))
            .toArray());
  }

  private static List<Serializable> flatten(Object[] parts) {
    return Arrays.stream(parts)
        .flatMap(
            part ->
                part instanceof Message inner
                    ? inner.parts()
                    : Stream.<Serializable>of(
                        part instanceof Setting setting
                            ? new Setting(setting.key, setting.value, setting.call)
                            : String.valueOf(part)))
        .toList();
  }

  private Stream<Serializable> parts() {
    return mend.isEmpty()
        ? cause.stream()
        : Stream.of(cause, List.<Serializable>of(" "), mend).flatMap(List::stream);
  }

  /**
   * The same cause, followed by a {@linkplain #format template} on what to do, in place of any
   * before.
   */
  public Message mend(String template, Object... values) {
    return new Message(cause, fill(template, values));
  }

  /** The same, with more sentences on what to do. */
  public Message mendFurther(String template, Object... values) {
    List<Serializable> more = fill(template, values);
    return new Message(
        cause,
        mend.isEmpty()
            ? more
            : Stream.of(mend, List.<Serializable>of(" "), more).flatMap(List::stream).toList());
  }

  /** The same after some words that say where it happened. */
  public Message within(Object... place) {
    return new Message(Stream.concat(flatten(place).stream(), cause.stream()).toList(), mend);
  }

  /** The settings that it names, in order. */
  public List<Setting> settings() {
    return parts().filter(Setting.class::isInstance).map(Setting.class::cast).toList();
  }

  /** The text, with each setting written in this style. */
  public String text(Style style) {
    return parts()
        .map(part -> part instanceof Setting setting ? style.write(setting) : part.toString())
        .collect(Collectors.joining());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Message that && cause.equals(that.cause) && mend.equals(that.mend);
  }

  @Override
  public int hashCode() {
    return Objects.hash(cause, mend);
  }

  /** The text for a Java programmer. */
  @Override
  public String toString() {
    return text(Style.JAVA);
  }
}
