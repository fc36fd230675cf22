package org.onsager.app.data;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidInputException;
import org.onsager.scorer.row.DateStyle;

/** A data file, and how to read it. Immutable. */
public final class DataFile implements Cloneable {
  private final Path path;
  private Charset encoding = StandardCharsets.UTF_8;
  private @Nullable Character delimiter;
  private @Nullable Character decimal;
  private @Nullable Missing missing;
  private @Nullable DataReader reader;
  private @Nullable Boolean header;
  private @Nullable List<String> na;
  private Unseen unseen = Unseen.MEAN;
  private @Nullable String dateFormat;
  private @Nullable String sheet;
  private @Nullable String name;
  private DoubleConsumer progress = share -> {};

  private DataFile(Path path) {
    this.path = path;
  }

  /** No field changes once the copy is handed out. */
  private DataFile changed(Consumer<DataFile> change) {
    try {
      DataFile copy = (DataFile) super.clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A file in UTF-8 whose delimiter and decimal mark are taken from its first rows. */
  public static DataFile of(Path path) {
    return new DataFile(path);
  }

  /** The same file, with its text in the given character set. */
  public DataFile withEncoding(Charset encoding) {
    return changed(copy -> copy.encoding = encoding);
  }

  /** The same file, with this character between its cells. It cannot be a quote or a line break. */
  public DataFile withDelimiter(char delimiter) {
    if ("\"\r\n".indexOf(delimiter) >= 0) {
      throw new InvalidInputException("The delimiter cannot be a quote or a line break.");
    }
    return changed(copy -> copy.delimiter = delimiter);
  }

  /** Declares the decimal mark. The other mark may group thousands. */
  public DataFile withDecimal(char decimal) {
    if (decimal != '.' && decimal != ',') {
      throw InvalidInputException.of("The decimal mark is '.' or ',', not '%s'.", decimal);
    }
    return changed(copy -> copy.decimal = decimal);
  }

  /** The same file, with this treatment of missing cells. */
  public DataFile withMissing(Missing missing) {
    return changed(copy -> copy.missing = missing);
  }

  /**
   * Says whether the first row names the columns, numbers or not. If not, they are named 1, 2, ….
   */
  public DataFile withHeader(boolean header) {
    return changed(copy -> copy.header = header);
  }

  /**
   * Names the cells that mean "missing", in place of NA, NaN and the others. Text must match
   * exactly, and a number by its value. The empty cell is always missing.
   */
  public DataFile withNa(String... cells) {
    List<String> na =
        Arrays.stream(cells).map(String::strip).filter(cell -> !cell.isEmpty()).distinct().toList();
    return changed(copy -> copy.na = na);
  }

  /** The same file, with this treatment of levels that a model's training rows did not have. */
  public DataFile withUnseen(Unseen unseen) {
    return changed(copy -> copy.unseen = unseen);
  }

  /** Reads dates by this pattern of {@code DateTimeFormatter}, such as {@code d/M/yyyy}. */
  public DataFile withDateFormat(String pattern) {
    try {
      DateStyle.formatter(pattern);
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException(
          "The date format '" + pattern + "' is no pattern such as d/M/yyyy or yyyyMMdd.", e);
    }
    return changed(copy -> copy.dateFormat = pattern);
  }

  /** If empty, the model's pattern holds, or the one that a column's cells show. */
  public Optional<String> dateFormat() {
    return Optional.ofNullable(dateFormat);
  }

  /** Chooses a workbook's sheet by its name, or by its number from 1. */
  public DataFile withSheet(String sheet) {
    return changed(copy -> copy.sheet = sheet);
  }

  /** If empty, a workbook must have just one sheet with cells. */
  public Optional<String> sheet() {
    return Optional.ofNullable(sheet);
  }

  /** The same file, which messages call by this name and not by its path. */
  public DataFile withName(String name) {
    return changed(copy -> copy.name = name);
  }

  /** Has this reader supply the rows, whichever one is bound. */
  public DataFile withReader(DataReader reader) {
    return changed(copy -> copy.reader = reader);
  }

  /** Hears what share of a regular file has been read, perhaps on another thread. */
  public DataFile withProgress(DoubleConsumer progress) {
    return changed(copy -> copy.progress = progress);
  }

  /** What hears of the reading; by default nothing. */
  public DoubleConsumer progress() {
    return progress;
  }

  /** If empty, the pipeline's reader is used. */
  public Optional<DataReader> reader() {
    return Optional.ofNullable(reader);
  }

  /** Where the file is, as it was given. */
  public Path path() {
    return path;
  }

  /** The character set that the text is read in. */
  public Charset encoding() {
    return encoding;
  }

  /** The character between cells, or empty if it is to be detected. */
  public Optional<Character> delimiter() {
    return Optional.ofNullable(delimiter);
  }

  /** The decimal mark, or empty if it is to be detected. */
  public Optional<Character> decimal() {
    return Optional.ofNullable(decimal);
  }

  /**
   * Whether the first row names the columns. If empty it does, unless the model was fitted without.
   */
  public Optional<Boolean> header() {
    return Optional.ofNullable(header);
  }

  /**
   * The cells besides the empty one that mean "missing". If empty, the model's or the usual ones.
   */
  public Optional<List<String>> na() {
    return Optional.ofNullable(na);
  }

  /** What is done with a level that a model's training rows did not have. */
  public Unseen unseen() {
    return unseen;
  }

  /**
   * If empty, a missing cell is an error, except for a model that was fitted with means or levels.
   */
  public Optional<Missing> missing() {
    return Optional.ofNullable(missing);
  }

  @Override
  public String toString() {
    return name != null ? name : path.toString();
  }
}
