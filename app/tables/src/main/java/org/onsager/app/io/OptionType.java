package org.onsager.app.io;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;

/**
 * How a setting's value is written, on the command line and from Python.
 *
 * @param label what stands for the value in the help
 * @param parser reads the value from its words, which are the items if it is a list
 * @param neutral the value that is the same as none
 * @param merge joins an earlier value and a later one
 */
public record OptionType<T>(
    Shape shape,
    String label,
    BiFunction<List<String>, @Nullable Lookup, T> parser,
    Optional<T> neutral,
    BinaryOperator<T> merge) {

  /** How many words a value has. */
  public enum Shape {
    /** The word true or false, which a flag implies. */
    SWITCH,
    ONE,
    /** One each time that the flag is given. */
    REPEATED,
    /** Several, with commas between them. */
    LIST,
    /** A list, or none. */
    OPTIONAL_LIST,
    /** A list each time that the flag is given. */
    LISTS
  }

  /** What the values that name plugins and grids need of the modules above this one. */
  public interface Lookup {
    Context context();

    List<Double> grid(String text);

    /** A plugin for each combination of the grids among the parameters. */
    <P extends Plugin> List<P> plugins(Kind<P> kind, Spec spec);
  }

  static final OptionType<Boolean> SWITCH = toggle(true, false);
  static final OptionType<String> COLUMN = one("COLUMN", text -> text);
  static final OptionType<List<String>> COLUMNS = list(Shape.LIST, "COLUMN");
  static final OptionType<Double> NUMBER = one("X", OptionType::number);
  static final OptionType<Integer> COUNT = one("N", text -> whole(text, Integer::valueOf));
  static final OptionType<Long> LONG = one("N", text -> whole(text, Long::valueOf));
  static final OptionType<Character> CHARACTER = one("CHAR", OptionType::character);
  static final OptionType<Charset> CHARSET = one("NAME", OptionType::charset);

  static final OptionType<List<Double>> GRID =
      of(Shape.ONE, "GRID", (words, lookup) -> needed(lookup).grid(String.join(",", words)))
          .orNone(List.of(), (earlier, later) -> later);

  static final OptionType<ColumnValues> BY_COLUMN =
      of(Shape.LIST, "[COLUMN=]B", (words, lookup) -> ColumnValues.parse(words))
          .orNone(ColumnValues.NONE, ColumnValues::and);

  static final OptionType<List<List<String>>> GROUPS =
      of(Shape.LISTS, "COLUMN,COLUMN", (words, lookup) -> List.of(words))
          .orNone(
              List.of(),
              (earlier, later) -> Stream.concat(earlier.stream(), later.stream()).toList());

  private static <T> OptionType<T> of(
      Shape shape, String label, BiFunction<List<String>, @Nullable Lookup, T> parser) {
    return new OptionType<>(shape, label, parser, Optional.empty(), (earlier, later) -> later);
  }

  private OptionType<T> orNone(T none, BinaryOperator<T> join) {
    return new OptionType<>(shape, label, parser, Optional.of(none), join);
  }

  static <T> OptionType<T> one(String label, Function<String, T> parser) {
    return of(Shape.ONE, label, (words, lookup) -> parser.apply(only(words)));
  }

  /** A list that means something even if it is empty, as "all" or "none of the usual ones". */
  static OptionType<List<String>> words(Shape shape, String label) {
    return of(shape, label, (words, lookup) -> words);
  }

  /** A list that is the same as none if it is empty. */
  static OptionType<List<String>> list(Shape shape, String label) {
    OptionType<List<String>> words = words(shape, label);
    return words.orNone(List.of(), words.merge);
  }

  /** A switch between two values. */
  static <T> OptionType<T> toggle(T on, T off) {
    Boolean[] both = {true, false};
    OptionType<T> plain =
        of(
            Shape.SWITCH,
            "",
            (words, lookup) -> Names.choice("value", only(words), both) ? on : off);
    return plain.orNone(off, plain.merge);
  }

  /** One of these values, by its text. */
  static <T> OptionType<T> choice(String what, T[] values) {
    return one(
        Arrays.stream(values).map(String::valueOf).collect(Collectors.joining("|")),
        text -> Names.choice(what, text, values));
  }

  /** A value that is made from a plugin's specification. */
  static <T> OptionType<T> spec(BiFunction<Spec, Lookup, T> make) {
    return of(
        Shape.ONE, "SPEC", (words, lookup) -> make.apply(Spec.parse(only(words)), needed(lookup)));
  }

  static <P extends Plugin> OptionType<P> plugin(Kind<P> kind) {
    return spec((spec, lookup) -> lookup.context().create(kind, spec));
  }

  /** Plugins to choose among. */
  static <P extends Plugin> OptionType<List<P>> plugins(Kind<P> kind) {
    OptionType<List<P>> plain = spec((spec, lookup) -> lookup.plugins(kind, spec));
    return plain.orNone(List.of(), plain.merge);
  }

  private static Lookup needed(@Nullable Lookup lookup) {
    return Objects.requireNonNull(lookup);
  }

  private static String only(List<String> words) {
    if (words.size() != 1) {
      throw InvalidInputException.of("it takes one value, not %s.", words.size());
    }
    return words.get(0);
  }

  /** One finite number. */
  public static Double number(String text) {
    return Numbers.parse(text)
        .orElseThrow(
            () ->
                InvalidInputException.of(
                    "'%s' is not one finite number, such as 0.5 or 1e-3.", text));
  }

  private static <T> T whole(String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (NumberFormatException e) {
      throw new InvalidInputException(
          text.matches("[-+]?\\d+")
              ? text + " is too large."
              : "it must be a whole number, not '" + text + "'.",
          e);
    }
  }

  private static Character character(String text) {
    return switch (text) {
      case "tab", "\\t" -> '\t';
      case "space" -> ' ';
      case "comma" -> ',';
      case "semicolon" -> ';';
      case "point" -> '.';
      default -> {
        if (text.length() != 1) {
          throw InvalidInputException.of(
              "'%s' is not one character, nor tab, space, comma, semicolon or point.", text);
        }
        yield text.charAt(0);
      }
    };
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException(
          "'" + name + "' is not a known encoding, such as UTF-8, UTF-16 or windows-1252.", e);
    }
  }
}
