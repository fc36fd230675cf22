package org.onsager.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.spark.api.java.JavaHadoopRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.onsager.app.data.DistributedTable.Lines;
import org.onsager.app.data.DistributedTable.Part;
import org.onsager.core.InvalidInputException;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Delimited files, cut at line ends. Hadoop finds and unpacks the bytes, and Onsager parses them.
 */
final class TextParts implements Parts {

  /** A smaller piece is not worth a task. */
  static final long LEAST_BYTES = 4 << 20;

  private final SparkSession session;
  private final JavaSparkContext spark;
  private final String location;
  private final JobConf settings;
  private final List<FileSplit> splits;
  private final TextInputFormat format = new TextInputFormat();

  /** No file is cut into pieces of less than so many bytes, but for its last. */
  TextParts(SparkSession session, String location, long leastBytes) {
    this.session = session;
    this.spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    this.location = location;
    // With this delimiter a carriage return stays, as it must within a quoted cell.
    Map<String, String> options =
        Map.of(
            "textinputformat.record.delimiter",
            "\n",
            "mapreduce.input.fileinputformat.split.minsize",
            Long.toString(leastBytes));
    this.settings =
        new JobConf(
            session
                .sessionState()
                .newHadoopConfWithOptions(
                    scala.collection.immutable.Map.from(CollectionConverters.asScala(options))));
    FileInputFormat.setInputPaths(settings, new Path(location));
    format.configure(settings);
    try {
      this.splits =
          Arrays.stream(format.getSplits(settings, spark.defaultParallelism()))
              .map(FileSplit.class::cast)
              .toList();
    } catch (IOException e) {
      throw SparkFailures.unusable(location, e);
    }
  }

  @Override
  public SparkSession session() {
    return session;
  }

  @Override
  public String name() {
    return location;
  }

  /** From the longest start of a file, since some may be empty. */
  @Override
  public <T> T sample(Function<Part, T> reader) {
    FileSplit start =
        splits.stream()
            .filter(split -> split.getStart() == 0)
            .max(Comparator.comparingLong(FileSplit::getLength))
            .orElseThrow(() -> InvalidInputException.of("%s holds no file.", location));
    try {
      long length = Parts.status(start.getPath(), settings).getLen();
      try (RecordReader<LongWritable, Text> lines =
          format.getRecordReader(
              new FileSplit(start.getPath(), 0, length, new String[0]), settings, Reporter.NULL)) {
        Text line = new Text();
        return reader.apply(
            new Lines(
                location,
                new LineBytes(
                    () ->
                        lines.next(new LongWritable(), line)
                            ? Optional.of(line)
                            : Optional.empty()),
                true));
      }
    } catch (IOException e) {
      throw SparkFailures.unusable(location, e);
    } catch (UncheckedIOException e) {
      throw SparkFailures.unusable(location, Objects.requireNonNull(e.getCause()));
    }
  }

  @Override
  public JavaRDD<Part> parts() {
    String only = splits.stream().map(FileSplit::getPath).distinct().count() == 1 ? location : "";
    JavaHadoopRDD<LongWritable, Text> lines =
        (JavaHadoopRDD<LongWritable, Text>)
            spark.hadoopRDD(
                settings,
                TextInputFormat.class,
                LongWritable.class,
                Text.class,
                spark.defaultParallelism());
    return lines.mapPartitionsWithInputSplit(
        (split, rest) -> List.of(part(split, rest, only)).iterator(), true);
  }

  private static Part part(
      InputSplit split, Iterator<scala.Tuple2<LongWritable, Text>> lines, String only) {
    FileSplit piece = (FileSplit) split;
    String file = only.isEmpty() ? piece.getPath().toString() : only;
    return new Lines(
        piece.getStart() == 0 ? file : file + " after byte " + piece.getStart(),
        new LineBytes(() -> lines.hasNext() ? Optional.of(lines.next()._2()) : Optional.empty()),
        piece.getStart() == 0);
  }

  @Override
  public Optional<Parts> uncut() {
    return splits.stream().anyMatch(split -> split.getStart() > 0)
        ? Optional.of(new TextParts(session, location, Long.MAX_VALUE))
        : Optional.empty();
  }

  /** Whether a part is text that has been read to its end. */
  static boolean isExhausted(Part part) {
    return part instanceof Lines lines && lines.bytes() instanceof LineBytes bytes && bytes.ended;
  }

  /** Lines as one stream, with a line feed after each. */
  private static final class LineBytes extends InputStream {
    interface Source {
      Optional<Text> next() throws IOException;
    }

    private final Source source;
    private Text line = new Text();
    private int at = 1;
    private boolean ended;

    LineBytes(Source source) {
      this.source = source;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int from, int length) throws IOException {
      int done = 0;
      while (done < length && !ended) {
        if (at > line.getLength()) {
          Optional<Text> next = source.next();
          ended = next.isEmpty();
          line = next.orElse(line);
          at = 0;
        } else if (at == line.getLength()) {
          buffer[from + done++] = '\n';
          at++;
        } else {
          int count = Math.min(length - done, line.getLength() - at);
          System.arraycopy(line.getBytes(), at, buffer, from + done, count);
          at += count;
          done += count;
        }
      }
      return done == 0 && length > 0 ? -1 : done;
    }
  }
}
