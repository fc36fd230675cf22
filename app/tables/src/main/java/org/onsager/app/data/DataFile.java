package org.onsager.app.data;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidInputException;

/** A data file, and how to read it. Immutable. */
public final class DataFile {
  private final Path path;
  private final Charset encoding;
  private final @Nullable Character delimiter;
  private final @Nullable Character decimal;
  private final @Nullable Missing missing;
  private final @Nullable DataReader reader;
  private final @Nullable Boolean header;
  private final @Nullable List<String> na;
  private final Unseen unseen;
  private final @Nullable String sheet;
  private final DoubleConsumer progress;

  private DataFile(
      Path path,
      Charset encoding,
      @Nullable Character delimiter,
      @Nullable Character decimal,
      @Nullable Missing missing,
      @Nullable DataReader reader,
      @Nullable Boolean header,
      @Nullable List<String> na,
      Unseen unseen,
      @Nullable String sheet,
      DoubleConsumer progress) {
    this.sheet = sheet;
    this.progress = progress;
    this.header = header;
    this.na = na;
    this.unseen = unseen;
    this.reader = reader;
    this.path = path;
    this.encoding = encoding;
    this.delimiter = delimiter;
    this.decimal = decimal;
    this.missing = missing;
  }

  /** A file in UTF-8 whose delimiter and decimal mark are taken from its first rows. */
  public static DataFile of(Path path) {
    return new DataFile(
        path,
        StandardCharsets.UTF_8,
        null,
        null,
        null,
        null,
        null,
        null,
        Unseen.ERROR,
        null,
        share -> {});
  }

  /** The same file, with its text in the given character set. */
  public DataFile withEncoding(Charset encoding) {
    return new DataFile(
        path, encoding, delimiter, decimal, missing, reader, header, na, unseen, sheet, progress);
  }

  /** The same file, with this character between its cells. It cannot be a quote or a line break. */
  public DataFile withDelimiter(char delimiter) {
    if ("\"\r\n".indexOf(delimiter) >= 0) {
      throw new InvalidInputException("The delimiter cannot be a quote or a line break.");
    }
    return new DataFile(
        path, encoding, delimiter, decimal, missing, reader, header, na, unseen, sheet, progress);
  }

  /** Declares the decimal mark, which also allows the other mark to group thousands. */
  public DataFile withDecimal(char decimal) {
    if (decimal != '.' && decimal != ',') {
      throw new InvalidInputException("The decimal mark is '.' or ',', not '" + decimal + "'.");
    }
    return new DataFile(
        path, encoding, delimiter, decimal, missing, reader, header, na, unseen, sheet, progress);
  }

  /** The same file, with this treatment of missing cells. */
  public DataFile withMissing(Missing missing) {
    return new DataFile(
        path, encoding, delimiter, decimal, missing, reader, header, na, unseen, sheet, progress);
  }

  /**
   * Says whether the first row names the columns, numbers or not. If not, they are named 1, 2, ….
   */
  public DataFile withHeader(boolean header) {
    return new DataFile(
        path, encoding, delimiter, decimal, missing, reader, header, na, unseen, sheet, progress);
  }

  /**
   * Names the cells that mean "missing", in place of NA, NaN and the others. Text must match
   * exactly, and a number by its value. The empty cell is always missing.
   */
  public DataFile withNa(String... cells) {
    List<String> na =
        Arrays.stream(cells).map(String::strip).filter(cell -> !cell.isEmpty()).distinct().toList();
    return new DataFile(
        path, encoding, delimiter, decimal, missing, reader, header, na, unseen, sheet, progress);
  }

  /** The same file, with this treatment of levels that a model's training rows did not have. */
  public DataFile withUnseen(Unseen unseen) {
    return new DataFile(
        path, encoding, delimiter, decimal, missing, reader, header, na, unseen, sheet, progress);
  }

  /** Chooses a workbook's sheet by its name, or by its number from 1. */
  public DataFile withSheet(String sheet) {
    return new DataFile(
        path, encoding, delimiter, decimal, missing, reader, header, na, unseen, sheet, progress);
  }

  /** If empty, a workbook must have just one sheet with cells. */
  public Optional<String> sheet() {
    return Optional.ofNullable(sheet);
  }

  /** Has this reader supply the rows, whichever one is bound. */
  public DataFile withReader(DataReader reader) {
    return new DataFile(
        path, encoding, delimiter, decimal, missing, reader, header, na, unseen, sheet, progress);
  }

  /** Hears what share of a regular file has been read, perhaps on another thread. */
  public DataFile withProgress(DoubleConsumer progress) {
    return new DataFile(
        path, encoding, delimiter, decimal, missing, reader, header, na, unseen, sheet, progress);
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
    return path.toString();
  }
}
