package org.onsager.app.data;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidInputException;

/** A CSV, TSV or LIBSVM file, perhaps gzipped, and how to read it. Immutable. */
public final class DataFile {
  private final Path path;
  private final Charset encoding;
  private final @Nullable Character delimiter;
  private final @Nullable Character decimal;
  private final @Nullable Missing missing;
  private final @Nullable DataReader reader;

  private DataFile(
      Path path,
      Charset encoding,
      @Nullable Character delimiter,
      @Nullable Character decimal,
      @Nullable Missing missing,
      @Nullable DataReader reader) {
    this.reader = reader;
    this.path = path;
    this.encoding = encoding;
    this.delimiter = delimiter;
    this.decimal = decimal;
    this.missing = missing;
  }

  /** A file in UTF-8 whose delimiter and decimal mark are taken from its first rows. */
  public static DataFile of(Path path) {
    return new DataFile(path, StandardCharsets.UTF_8, null, null, null, null);
  }

  public DataFile withEncoding(Charset encoding) {
    return new DataFile(path, encoding, delimiter, decimal, missing, reader);
  }

  public DataFile withDelimiter(char delimiter) {
    if ("\"\r\n".indexOf(delimiter) >= 0) {
      throw new InvalidInputException("The delimiter cannot be a quote or a line break.");
    }
    return new DataFile(path, encoding, delimiter, decimal, missing, reader);
  }

  /** Declares the decimal mark, which also allows the other mark to group thousands. */
  public DataFile withDecimal(char decimal) {
    if (decimal != '.' && decimal != ',') {
      throw new InvalidInputException("The decimal mark is '.' or ',', not '" + decimal + "'.");
    }
    return new DataFile(path, encoding, delimiter, decimal, missing, reader);
  }

  public DataFile withMissing(Missing missing) {
    return new DataFile(path, encoding, delimiter, decimal, missing, reader);
  }

  /** Has this reader supply the rows, whichever one is bound. */
  public DataFile withReader(DataReader reader) {
    return new DataFile(path, encoding, delimiter, decimal, missing, reader);
  }

  /** If empty, the pipeline's reader is used. */
  public Optional<DataReader> reader() {
    return Optional.ofNullable(reader);
  }

  public Path path() {
    return path;
  }

  public Charset encoding() {
    return encoding;
  }

  public Optional<Character> delimiter() {
    return Optional.ofNullable(delimiter);
  }

  public Optional<Character> decimal() {
    return Optional.ofNullable(decimal);
  }

  /** If empty, a missing cell is an error, except for a model that was fitted with means. */
  public Optional<Missing> missing() {
    return Optional.ofNullable(missing);
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
