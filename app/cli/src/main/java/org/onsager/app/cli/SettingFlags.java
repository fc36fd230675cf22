package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Option;
import org.onsager.app.io.OptionMap;
import org.onsager.app.io.OptionRules;
import org.onsager.app.io.Options;
import org.onsager.core.Message;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A flag for each row of {@link Options}, or only for those that say how a file is read. */
final class SettingFlags {

  private final boolean readingOnly;
  private final Map<Option<?>, OptionSpec> flags = new LinkedHashMap<>();

  private SettingFlags(boolean readingOnly) {
    this.readingOnly = readingOnly;
  }

  static SettingFlags all() {
    return new SettingFlags(false);
  }

  static SettingFlags reading() {
    return new SettingFlags(true);
  }

  /** picocli calls this as it builds the command. */
  @CommandLine.Spec
  void addTo(CommandSpec command) {
    for (Option<?> option : Options.all()) {
      if (option.isForReading() || !readingOnly) {
        // A command's own flags have the order -1, and those of a fit come before them.
        int order = readingOnly ? -1 : flags.size() - Options.all().size() - 1;
        OptionSpec flag = flag(option).order(order).build();
        flags.put(option, flag);
        command.addOption(flag);
      }
    }
  }

  private static OptionSpec.Builder flag(Option<?> option) {
    OptionSpec.Builder flag =
        OptionSpec.builder(Message.Style.FLAGS.write(option))
            .paramLabel(option.label())
            .description(
                option.help()
                    + option.usual().map(usual -> " (default: " + usual + ")").orElse("")
                    + ".");
    return switch (option.type().shape()) {
      case SWITCH -> flag.type(Boolean.class);
      case ONE -> flag.type(String.class);
      case REPEATED, LISTS -> flag.type(String[].class);
      case LIST -> flag.type(String[].class).splitRegex(",");
      case OPTIONAL_LIST -> flag.type(String[].class).splitRegex(",").arity("0..1");
    };
  }

  /** The word that followed a flag of one value, if it was given. */
  Optional<String> text(Option<?> option) {
    return value(option).map(String::valueOf);
  }

  private Optional<Object> value(Option<?> option) {
    return Optional.ofNullable(flags.get(option)).map(OptionSpec::getValue);
  }

  List<Option<?>> given() {
    return flags.keySet().stream().filter(option -> value(option).isPresent()).toList();
  }

  /** The words of a flag's value, or of each of its values if it has a list for each. */
  List<List<String>> words(Option<?> option) {
    Object value = value(option).orElseThrow();
    List<String> words = value instanceof String[] all ? List.of(all) : List.of(value.toString());
    return switch (option.type().shape()) {
      case SWITCH, ONE, REPEATED -> List.of(words);
      case LIST -> List.of(names(words));
      case OPTIONAL_LIST -> List.of(names(words.stream().filter(word -> !word.isEmpty()).toList()));
      case LISTS ->
          words.stream()
              .map(list -> names(List.of(list.split(OptionRules.COMMA, -1))))
              .map(list -> list.stream().map(Options::unquoted).toList())
              .toList();
    };
  }

  /** With terms, undoes the splitting at each comma between parentheses, as in spline(a,4). */
  private List<String> names(List<String> pieces) {
    List<String> names = new ArrayList<>();
    long open = 0;
    for (String piece : pieces) {
      names.add(open > 0 ? names.remove(names.size() - 1) + "," + piece.strip() : piece);
      open = Math.max(0, open + piece.chars().map(c -> c == '(' ? 1 : c == ')' ? -1 : 0).sum());
    }
    return open > 0 || value(Options.EXPAND).isEmpty() ? pieces : List.copyOf(names);
  }

  /** The file, to be read as the flags say. */
  DataFile file(Path path) {
    OptionMap options = OptionMap.EMPTY;
    for (Option<?> option : given()) {
      options = options.parse(option, words(option).get(0), null);
    }
    return options.applyTo(DataFile.of(path));
  }
}
