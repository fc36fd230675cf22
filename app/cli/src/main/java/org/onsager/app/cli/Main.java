package org.onsager.app.cli;

import com.google.common.base.Throwables;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.onsager.app.io.FileErrors;
import org.onsager.app.io.Markup;
import org.onsager.app.io.OptionType;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.sweep.Goal;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.NoAnswerException;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Spec;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command, and turns its failure into one message and an exit code. */
public final class Main {
  private static final int BUG = 1;
  private static final int BAD_INPUT = 2;
  private static final int NO_ANSWER = 3;

  /** What a shell reports for a program whose reader, such as head, has gone. */
  private static final int BROKEN_PIPE = 141;

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(Host.PLAIN, arguments));
  }

  /** Runs a command on the standard streams, and returns its exit code. */
  public static int run(Host host, String[] arguments) {
    // Charts are drawn in memory, and must not depend on a display.
    System.setProperty("java.awt.headless", "true");
    // No flag is a date or a database, and picocli would load all their classes.
    System.setProperty("picocli.converters.excludes", "java.time.*,java.sql.*");
    // System.out would hide a full disk, and encode by the locale.
    return run(host, utf8(FileDescriptor.out), utf8(FileDescriptor.err), arguments);
  }

  private static Writer utf8(FileDescriptor descriptor) {
    return new OutputStreamWriter(new FileOutputStream(descriptor), StandardCharsets.UTF_8);
  }

  static int run(Writer out, Writer err, String... arguments) {
    return run(Host.PLAIN, out, err, arguments);
  }

  private static int run(Host host, Writer out, Writer err, String[] arguments) {
    PrintWriter errors = new PrintWriter(err, true);
    Terminal terminal = new Terminal(out, errors);
    CommandLine commands =
        commands(host, terminal, arguments)
            .registerConverter(Double.class, parsing(OptionType::number))
            .registerConverter(Spec.class, parsing(Spec::parse))
            .registerConverter(Grid.class, parsing(Grid::parse))
            .registerConverter(Goal.class, parsing(Goal::parse))
            .registerConverter(SweepOptions.Strength.class, parsing(SweepOptions.Strength::parse))
            .registerConverter(SweepOptions.Times.class, parsing(SweepOptions.Times::parse))
            .registerConverter(
                Format.class, parsing(text -> Names.choice("format", text, Format.values())))
            .setExpandAtFiles(false)
            .setTrimQuotes(true)
            .setUsageHelpWidth(100)
            .setOut(new PrintWriter(out, true))
            .setErr(errors)
            .setParameterExceptionHandler((e, ignored) -> fail(errors, usageProblem(e), BAD_INPUT))
            .setExecutionExceptionHandler(
                (e, command, parsed) ->
                    e instanceof InvalidInputException fault
                            && command.getMixins().containsKey("settings")
                        ? fail(
                            errors,
                            Rerun.advised(fault, parsed.originalArgs()).text(Message.Style.FLAGS),
                            BAD_INPUT)
                        : report(e, errors));
    try {
      return commands.execute(arguments);
    } catch (OutOfMemoryError | LinkageError | AssertionError | StackOverflowError e) {
      return report(e, errors);
    } finally {
      errors.flush();
    }
  }

  private static <T> ITypeConverter<T> parsing(Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (InvalidInputException e) {
        throw new TypeConversionException(e.message().text(Message.Style.FLAGS));
      }
    };
  }

  /** Reading a command's annotations is slow, so the others are left out once one is named. */
  static CommandLine commands(Host host, Terminal terminal, String[] arguments) {
    List<Runnable> own =
        List.of(
            new FitCommand(terminal),
            new PredictCommand(terminal),
            new EvaluateCommand(terminal),
            new CompareCommand(terminal),
            new DriftCommand(terminal),
            new ShowCommand(terminal),
            new ExportCommand(),
            new TheoryCommand(terminal),
            new SimulateCommand(terminal),
            new RunCommand(terminal),
            new FilterCommand(terminal),
            new PluginsCommand(terminal));
    Map<String, Runnable> all = new LinkedHashMap<>();
    own.forEach(
        command ->
            all.put(command.getClass().getAnnotation(CommandLine.Command.class).name(), command));
    CommandLine root = new CommandLine(new RootCommand(terminal, host));
    Runnable named = arguments.length > 0 ? all.get(arguments[0]) : null;
    if (named != null) {
      return root.addSubcommand(named);
    }
    all.values().forEach(root::addSubcommand);
    return root.addSubcommand(completion());
  }

  /** The hidden {@code generate-completion}, with which the build writes the archive's script. */
  private static CommandLine completion() {
    CommandLine command = new CommandLine(new AutoComplete.GenerateCompletion());
    command.getCommandSpec().usageMessage().hidden(true);
    return command;
  }

  private static String usageProblem(ParameterException problem) {
    String message = String.valueOf(problem.getMessage());
    if (problem instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      message += ". Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
    }
    return message
        + (message.endsWith(".") || message.endsWith("?") ? "" : ".")
        + " See '"
        + problem.getCommandLine().getCommandSpec().qualifiedName()
        + " --help'.";
  }

  private static int report(Throwable failure, PrintWriter errors) {
    if (Throwables.getCausalChain(failure).stream()
        .anyMatch(cause -> cause instanceof IOException io && FileErrors.isBrokenPipe(io))) {
      return BROKEN_PIPE;
    }
    if (failure instanceof InvalidInputException fault) {
      return fail(errors, fault.message().text(Message.Style.FLAGS), BAD_INPUT);
    }
    if (failure instanceof NoAnswerException) {
      return fail(errors, failure.getMessage(), NO_ANSWER);
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return fail(
            errors,
            "Out of memory: the Java heap is limited to "
                + Numbers.rounded(Runtime.getRuntime().maxMemory() / 1e9, 2)
                + " GB. Use less data, or "
                + Memory.largerHeap(2.0 * Runtime.getRuntime().maxMemory())
                + ".",
            BAD_INPUT);
      }
      if (cause instanceof Terminal.ClosedException closed) {
        return fail(errors, closed.getMessage(), BAD_INPUT);
      }
    }
    Optional<String> blame = Plugins.blame(failure);
    if (blame.isPresent()) {
      return fail(errors, blame.get(), BAD_INPUT);
    }
    errors.println("This is a bug in Onsager or in a plugin. Please report it with this trace:");
    failure.printStackTrace(errors);
    return BUG;
  }

  private static int fail(PrintWriter errors, @Nullable String message, int code) {
    errors.println("error: " + Markup.printable(String.valueOf(message)));
    return code;
  }
}
