package org.onsager.core;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sentences for a user, in which settings are named as data. Each front end writes a setting in its
 * own {@link Style}, so the command line shows a flag where Java shows a method. Immutable.
 */
public final class Message implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * Something that a user can set, perhaps with a value.
   *
   * @param key its name on the command line and in an experiment file, such as "fold-column"
   * @param value as it is typed there; empty for none
   * @param call the same in Java, such as "foldColumn(...)"
   */
  public record Setting(String key, String value, String call) implements Serializable {
    /** A setting with no particular value, and the Java method that sets it. */
    public static Setting of(String key, String method) {
      return new Setting(key, "", method + "(...)");
    }

    /** This setting with a value, as it is typed and as the Java method's arguments. */
    public Setting to(String typed, String arguments) {
      return new Setting(key, typed, call.substring(0, call.indexOf('(') + 1) + arguments + ")");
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

  private static List<Serializable> flatten(Object[] parts) {
    return Arrays.stream(parts)
        .flatMap(
            part ->
                part instanceof Message inner
                    ? inner.parts()
                    : Stream.<Serializable>of(
                        part instanceof Setting setting ? setting : part.toString()))
        .toList();
  }

  private Stream<Serializable> parts() {
    return mend.isEmpty()
        ? cause.stream()
        : Stream.of(cause, List.<Serializable>of(" "), mend).flatMap(List::stream);
  }

  /** The same cause, followed by these sentences on what to do, in place of any given before. */
  public Message mend(Object... parts) {
    return new Message(cause, flatten(parts));
  }

  /** The same, with more sentences on what to do. */
  public Message mendFurther(Object... parts) {
    List<Serializable> more = flatten(parts);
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
