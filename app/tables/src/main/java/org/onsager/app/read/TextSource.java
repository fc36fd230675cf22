package org.onsager.app.read;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PushbackReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.Iterator;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.zip.GZIPInputStream;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.FileErrors;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.concurrent.Cancellation;

/**
 * The text of a data file. It is parsed once, so a pipe will do, with a look at its first lines.
 */
final class TextSource implements RecordSource {
  private static final int BUFFER = 1 << 16;
  private static final int SAMPLE_LINES = 200;
  private static final int SAMPLE_CHARACTERS = 1 << 23;

  /**
   * Wide rows show their layout sooner, so past so many characters a tenth of the lines will do.
   */
  private static final int AMPLE_CHARACTERS = 1 << 18;

  private final DataFile file;
  private final HashingInputStream hashed;
  private final InputStream bytes;
  private final BufferedReader reader;
  private final String sample;
  private final boolean regular;
  private final InputStream text;
  private final double size;
  private long done;

  static <T> T read(DataFile file, Task<T> task) throws IOException {
    try (InputStream bytes = Files.newInputStream(file.path())) {
      return task.run(new TextSource(file, bytes));
    } catch (CharacterCodingException e) {
      throw notText(file);
    }
  }

  TextSource(DataFile file, InputStream raw) throws IOException {
    this.file = file;
    this.regular = Files.isRegularFile(file.path());
    this.size = regular ? (double) Files.size(file.path()) : Double.NaN;
    this.hashed = new HashingInputStream(Hashing.sha256(), raw);
    this.bytes =
        new FilterInputStream(hashed) {

          @Override
          public int read(byte[] buffer, int from, int length) throws IOException {
            Cancellation.check();
            int count = super.read(buffer, from, length);
            done += Math.max(0, count);
            file.progress().accept(count < 0 ? 1 : done / size);
            return count;
          }
        };
    this.text = unzipped(bytes);
    // A charset's own decoder reports malformed input, where the charset alone would replace it.
    BufferedReader decoded =
        new BufferedReader(new InputStreamReader(text, file.encoding().newDecoder()), BUFFER);
    decoded.mark(1);
    if (decoded.read() != '\uFEFF') {
      decoded.reset();
    }
    StringBuilder start = new StringBuilder();
    this.sample = readSample(decoded, start);
    PushbackReader whole = new PushbackReader(decoded, start.length() + 1);
    whole.unread(start.toString().toCharArray());
    this.reader = new BufferedReader(whole);
    int nul = sample.indexOf(0);
    if (nul >= 0) {
      throw new InvalidInputException(
          Message.format(
                  "%s, line %s holds a NUL character, as UTF-16 text and binary or damaged files"
                      + " do.",
                  file, sample.substring(0, nul + 1).lines().count())
              .mend(
                  "For UTF-16, give %s or UTF-16BE; otherwise save the data as CSV again.",
                  Options.ENCODING.to("UTF-16LE", "UTF_16LE")));
    }
    if (sample.isBlank()) {
      throw InvalidInputException.of("%s is empty.", file);
    }
  }

  private static InputStream unzipped(InputStream bytes) throws IOException {
    // The JDK asks available() whether another gzip member follows, which a pipe cannot answer.
    InputStream patient =
        new FilterInputStream(bytes) {
          @Override
          public int available() {
            return 1;
          }
        };
    InputStream buffered = new BufferedInputStream(patient, BUFFER);
    buffered.mark(2);
    boolean gzip = (buffered.read() | buffered.read() << 8) == GZIPInputStream.GZIP_MAGIC;
    buffered.reset();
    return gzip ? new WholeGzip(buffered, BUFFER) : buffered;
  }

  /** The first lines, whole. All that was read to find them is left in {@code text}. */
  private static String readSample(BufferedReader reader, StringBuilder text) throws IOException {
    char[] block = new char[BUFFER];
    int count = 0;
    for (long lines = 0;
        lines < (text.length() < AMPLE_CHARACTERS ? SAMPLE_LINES : SAMPLE_LINES / 10)
            && text.length() < SAMPLE_CHARACTERS; ) {
      count = reader.read(block);
      if (count < 0) {
        break;
      }
      String part = new String(block, 0, count);
      text.append(part);
      lines += part.lines().count() - 1;
    }
    int lastBreak = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r"));
    return count < 0 || lastBreak < 0 ? text.toString() : text.substring(0, lastBreak);
  }

  static InvalidInputException notText(DataFile file) {
    return new InvalidInputException(
        Message.format("%s is not %s text.", file, file.encoding())
            .mend(
                "If it is text in another encoding, name that with %s, such as windows-1252 or"
                    + " UTF-16; save a workbook as CSV first.",
                Options.ENCODING));
  }

  @Override
  public DataFile file() {
    return file;
  }

  BufferedReader reader() {
    return reader;
  }

  @Override
  public Preview preview(Collection<String> wanted) {
    return Preview.of(file, sample, wanted);
  }

  @Override
  public Iterator<RecordCells> records(Preview preview) {
    int width = preview.header().size();
    // A pipe must yield each row as it arrives.
    return regular && preview.splitting() instanceof Delimited format
        ? new ChunkedRecords(reader, format, width)
        : preview.splitting().records(reader, width);
  }

  @Override
  public Optional<TextSource> libsvm() {
    return LibsvmCursor.recognizes(sample) ? Optional.of(this) : Optional.empty();
  }

  @Override
  public OptionalLong lineCount(long most) {
    if (!regular || text instanceof WholeGzip) {
      return OptionalLong.empty();
    }
    try (InputStream again = Files.newInputStream(file.path())) {
      return OptionalLong.of(LineCount.of(again, most));
    } catch (IOException e) {
      throw FileErrors.reading(file.path(), e);
    }
  }

  @Override
  public double shareRead() {
    return (text instanceof WholeGzip gzip ? gzip.unpacked() : done) / size;
  }

  /** Of the file as stored. */
  @Override
  public Optional<String> sha256() throws IOException {
    bytes.transferTo(OutputStream.nullOutputStream());
    return Optional.of(hashed.hash().toString());
  }
}
