package org.onsager.app.io;

import com.google.common.base.CaseFormat;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.onsager.app.data.DataFile;
import org.onsager.core.Message;
import org.onsager.core.Numbers;

/**
 * One row of {@link Options}, which alone fills it in. Its key gives its other names: "fold-column"
 * is the flag of that name, the method {@code foldColumn} and Python's {@code fold_column}, and the
 * switch "no-intercept" is {@code intercept(false)}.
 *
 * @param <T> the type of its value
 */
@SuppressWarnings("serial") // A message keeps only the names.
public final class Option<T> extends Message.Setting {
  private static final String NOT = "no-";

  private final OptionType<T> type;
  private final Set<FitKind> takers = EnumSet.noneOf(FitKind.class);
  final Optional<BiFunction<DataFile, T, DataFile>> reader;
  private String help = "";
  private String label;
  private Optional<String> usual = Optional.empty();
  Optional<T> neutral;
  Consumer<T> check = value -> {};
  Optional<Option<?>> needed = Optional.empty();
  Optional<Function<T, String>> record = Optional.empty();

  Option(
      String key,
      OptionType<T> type,
      List<Set<FitKind>> takers,
      Optional<BiFunction<DataFile, T, DataFile>> reader) {
    super(key, "", call(reader.isPresent() ? "with-" : "", key, type));
    takers.forEach(this.takers::addAll);
    this.type = type;
    this.reader = reader;
    this.label = type.label();
    this.neutral = type.neutral();
  }

  private static String call(String prefix, String key, OptionType<?> type) {
    boolean isBoolean = type.neutral().filter(Boolean.class::isInstance).isPresent();
    boolean negated = key.startsWith(NOT);
    String name = prefix + (negated ? key.substring(NOT.length()) : key);
    return CaseFormat.LOWER_HYPHEN.to(CaseFormat.LOWER_CAMEL, name)
        + (isBoolean ? "(" + !negated + ")" : "(...)");
  }

  Option<T> means(String help) {
    this.help = help;
    return this;
  }

  Option<T> labelled(String label) {
    this.label = label;
    return this;
  }

  /** What happens without it, in words, where the stage that acts on it decides. */
  Option<T> usually(String words) {
    this.usual = Optional.of(words);
    return this;
  }

  /** Its default. Giving this value is the same as giving none, so no method refuses it. */
  Option<T> orElse(T value) {
    this.neutral = Optional.of(value);
    return usually(value instanceof Double number ? Numbers.exact(number) : value.toString());
  }

  /** The check throws for a value that no fit could use. */
  Option<T> checked(Consumer<T> check) {
    this.check = check;
    return this;
  }

  /** It means nothing without the other. */
  Option<T> needs(Option<?> other) {
    this.needed = Optional.of(other);
    return this;
  }

  /** The model file and the report keep its value, as this text. */
  Option<T> recorded(Function<T, String> text) {
    this.record = Optional.of(text);
    return this;
  }

  /** How its value is written. */
  public OptionType<T> type() {
    return type;
  }

  /** What stands for its value in the help, such as "COLUMN"; empty for a switch. */
  public String label() {
    return label;
  }

  /** One line on what it does, which ends in no full stop. */
  public String help() {
    return help;
  }

  /** Its default in words, unless that is simply to do without it. */
  public Optional<String> usual() {
    return usual;
  }

  public boolean isTakenBy(FitKind kind) {
    return takers.contains(kind);
  }

  /** Whether it says how a file is read, so that every command with a file has it. */
  public boolean isForReading() {
    return reader.isPresent();
  }
}
