package org.onsager.app.experiment;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Splits;
import org.onsager.app.curve.DataCurve;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.FileErrors;
import org.onsager.app.io.Option;
import org.onsager.app.io.OptionMap;
import org.onsager.app.io.Options;
import org.onsager.app.read.Formula;
import org.onsager.app.read.Roles;
import org.onsager.app.read.Table;
import org.onsager.app.read.TestData;
import org.onsager.app.read.TrainingData;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.validation.Resampling;

/** The keys that name a data file, say how to read it, and choose the rows to judge by. */
final class DataKeys {
  private static final double USUAL_SHARE = 0.2;

  private static final Key<String> DATA = Key.text("data");

  private static final Key<String> TARGET = Key.text("target");
  private static final Key<String> TEST = Key.text("test");
  private static final Key<Resampling.Holdout> HOLDOUT =
      Key.number("holdout").map(Resampling.Holdout::new);
  private static final Key<Integer> TRAIN_ROWS = Key.count("train-rows");

  /** The settings of a fit that a series takes, beside all that say how a file is read. */
  private static final List<Option<?>> OF_A_FIT =
      Stream.concat(
              Stream.of(
                  Options.WEIGHTS,
                  Options.OFFSET,
                  Options.IGNORE,
                  Options.CATEGORICAL,
                  Options.POSITIVE),
              Options.all().stream().filter(Option::isForReading))
          .toList();

  static final List<Key<?>> ALL =
      Stream.<Stream<Key<?>>>of(
              Stream.of(DATA, TARGET, TEST, HOLDOUT, TRAIN_ROWS),
              OF_A_FIT.stream().map(Key::of),
              Stream.of(Key.SEED))
          .flatMap(keys -> keys)
          .toList();

  private final Function<String, Path> files;
  private final Message.Style style;

  /** Series that differ only in their filter or kernel share one reading. */
  private final Map<String, DataCurve.Split> splits = new HashMap<>();

  DataKeys(Function<String, Path> files, Message.Style style) {
    this.style = style;
    this.files = files;
  }

  /** The values that are given, by their keys' names. */
  static Map<String, String> describe(Settings settings) {
    Map<String, String> given = new LinkedHashMap<>();
    ALL.forEach(
        key -> settings.get(key).ifPresent(value -> given.put(key.name(), value.toString())));
    if (!given.containsKey(TEST.name()) && !given.containsKey(TRAIN_ROWS.name())) {
      given.put(HOLDOUT.name(), Numbers.exact(holdout(settings).share()));
    }
    return given;
  }

  private static Resampling.Holdout holdout(Settings settings) {
    return settings.get(HOLDOUT).orElse(new Resampling.Holdout(USUAL_SHARE));
  }

  DataCurve.Split split(Settings settings, Loss loss) {
    if (Stream.<Key<?>>of(TEST, HOLDOUT, TRAIN_ROWS)
            .filter(key -> settings.get(key).isPresent())
            .count()
        > 1) {
      throw new InvalidInputException(
          "'test', 'holdout' and 'train-rows' each choose the rows to judge by. Give only one.");
    }
    return splits.computeIfAbsent(
        describe(settings) + " " + loss.spec(), key -> read(settings, loss));
  }

  private DataCurve.Split read(Settings settings, Loss loss) {
    String name =
        settings
            .get(DATA)
            .orElseThrow(
                () ->
                    InvalidInputException.of(
                        "'data' is missing. Name a CSV, TSV or LIBSVM file there, or with %s.",
                        Options.DATA));
    OptionMap named = options(settings);
    Roles roles = new Roles(named, Formula.NONE);
    List<String> notices = new ArrayList<>();
    Consumer<Message> told = notice -> notices.add(notice.text(style));
    Table table = Table.read(named.applyTo(DataFile.of(files.apply(name))), roles, told);
    TrainingData data =
        TrainingData.forFilter(
            named.find(Options.POSITIVE).map(table::withPositive).orElse(table), loss);
    Samples all = data.samples();
    String identity = "content=" + data.sha256().orElseThrow();
    Optional<DataFile> test =
        settings.get(TEST).map(files).map(DataFile::of).map(named::applyToTest);
    if (test.isPresent()) {
      Samples rows = TestData.read(test.get(), data, roles, told).samples();
      return new DataCurve.Split(all, rows, identity + " test=" + hash(test.get().path()), notices);
    }
    Optional<Integer> first = settings.get(TRAIN_ROWS);
    if (first.isPresent()) {
      if (first.get() >= all.rows()) {
        throw InvalidInputException.of(
            "'train-rows' is %s, which leaves none of the %s rows to judge by.",
            first.get(), all.rows());
      }
      return new DataCurve.Split(
          all.selectRows(IntStream.range(0, first.get()).toArray()),
          all.selectRows(IntStream.range(first.get(), all.rows()).toArray()),
          identity,
          notices);
    }
    Samples weighty =
        all.selectRows(IntStream.range(0, all.rows()).filter(i -> all.weights()[i] > 0).toArray());
    Splits parts =
        Splits.draw(
            holdout(settings),
            weighty.labels(),
            loss.labels() == LabelDomain.BINARY,
            settings.get(Key.SEED).orElse(0L));
    return new DataCurve.Split(
        weighty.selectRows(parts.training(0)),
        weighty.selectRows(parts.heldOut(0)),
        identity,
        notices);
  }

  private static OptionMap options(Settings settings) {
    OptionMap options =
        OptionMap.EMPTY.with(Options.TARGET, settings.get(TARGET).stream().toList());
    for (Option<?> option : OF_A_FIT) {
      options = with(options, option, settings);
    }
    // Unlike a flag, either key may be false, and then says what the other does.
    if (settings.get(Key.of(Options.HEADER)).equals(Optional.of(false))) {
      options = options.with(Options.NO_HEADER, true);
    }
    return settings.get(Key.of(Options.NO_HEADER)).equals(Optional.of(false))
        ? options.with(Options.HEADER, true)
        : options;
  }

  private static <T> OptionMap with(OptionMap options, Option<T> option, Settings settings) {
    return settings.get(Key.of(option)).map(value -> options.with(option, value)).orElse(options);
  }

  private static String hash(Path file) {
    try {
      return MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
    } catch (IOException e) {
      throw FileErrors.reading(file, e);
    }
  }
}
