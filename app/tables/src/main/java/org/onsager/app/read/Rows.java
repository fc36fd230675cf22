package org.onsager.app.read;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.row.Levels;
import org.onsager.scorer.row.SparseRow;

/** Streams the rows of a file in constant memory, encoded as a model's training rows were. */
public final class Rows {
  /**
   * One row, valid until the next is read.
   *
   * @param number counted from 1
   * @param kept the text of the cells that were asked for
   * @param entries empty if the row is dropped for a missing value
   * @param cells by input a number, a level's position, NaN if it is missing, or {@link #UNSEEN};
   *     none in a LIBSVM file
   */
  public record Row(
      long number,
      List<String> kept,
      Optional<SparseRow> entries,
      double offset,
      Response response,
      double[] cells) {
    /** The position of a level that the training rows did not have. */
    public static final int UNSEEN = -1;
  }

  /**
   * The columns that scoring a row needs besides its inputs. A file may lack the weights and the
   * groups.
   *
   * @param by those whose text is kept, which is empty for a missing cell
   */
  public record Responses(
      List<Feature> labels,
      Optional<String> weights,
      Optional<String> counts,
      Optional<String> truth,
      Optional<String> groups,
      List<String> by) {
    /** For rows that are neither grouped nor broken down. */
    public Responses(
        List<Feature> labels,
        Optional<String> weights,
        Optional<String> counts,
        Optional<String> truth) {
      this(labels, weights, counts, truth, Optional.empty(), List.of());
    }
  }

  /**
   * A row's cells in those columns.
   *
   * @param labels each a number, or the position of a level
   * @param group numbered from 0, or −1 for none
   */
  public record Response(double[] labels, double weight, double count, double truth, int group) {
    /** For rows that are only predicted. */
    static final Response UNREAD = new Response(new double[0], 1, 1, 0, -1);

    boolean isComplete() {
      return !Double.isNaN(Vectors.sum(labels)) && !Double.isNaN(weight) && !Double.isNaN(truth);
    }
  }

  private Rows() {}

  /**
   * Hands each row to the consumer, and returns notices about what was done to the data.
   *
   * @param extra a column, such as the strata or the weights, that is read as each row's only label
   */
  public static List<Message> scan(
      DataFile file,
      Layout layout,
      List<String> keep,
      Consumer<Row> consumer,
      Optional<? extends Feature> extra) {
    Optional<String> none = Optional.empty();
    Optional<Responses> responses = extra.map(one -> new Responses(List.of(one), none, none, none));
    return scan(file, layout, keep, responses, share -> consumer);
  }

  /**
   * Hands on each row, with its count in this column if the file has it. The notices are those of a
   * prediction, and are not given.
   */
  public static void scanCounted(
      DataFile file, Layout layout, Optional<String> counts, Consumer<Row> consumer) {
    Optional<String> none = Optional.empty();
    scan(
        file,
        layout,
        List.of(),
        counts.map(name -> new Responses(List.of(), none, counts, none)),
        share -> consumer);
  }

  /**
   * Hands on the labelled rows that can be scored, of which the file must have one.
   *
   * @param consumer is also told what share of the file has been read, or NaN
   */
  public static List<Message> scanLabelled(
      DataFile file, Layout layout, Responses responses, BiConsumer<Row, DoubleSupplier> consumer) {
    boolean[] found = {false};
    List<Message> notices =
        scan(
            file,
            layout,
            List.of(),
            Optional.of(responses),
            share ->
                row -> {
                  if (row.entries().isPresent()) {
                    found[0] = true;
                    consumer.accept(row, share);
                  }
                });
    if (!found[0]) {
      throw InvalidInputException.of("%s has no row to test on.", file);
    }
    return notices;
  }

  /** Whether the file has this column. A pipe can be read only once, and is taken to have it. */
  public static boolean hasColumn(DataFile file, Layout layout, String name) {
    if (!(layout instanceof Layout.Named named)) {
      return false;
    }
    if (!Files.isRegularFile(file.path())) {
      return true;
    }
    List<String> inputs = named.features().stream().map(Feature::name).toList();
    return RecordSource.read(
        Schemas.under(named.conventions(), file),
        source ->
            source.libsvm().isEmpty()
                && new CsvCursor(source, inputs, notice -> {}).header().has(name));
  }

  private static List<Message> scan(
      DataFile file,
      Layout layout,
      List<String> keep,
      Optional<Responses> responses,
      Function<DoubleSupplier, Consumer<Row>> consumers) {
    return RecordSource.read(
        layout instanceof Layout.Named columns ? Schemas.under(columns.conventions(), file) : file,
        source -> {
          Consumer<Row> consumer = consumers.apply(source::shareRead);
          List<Message> notices = new ArrayList<>();
          if (layout instanceof Layout.Indexed indexed) {
            if (!keep.isEmpty() || responses.filter(all -> !all.by().isEmpty()).isPresent()) {
              throw InvalidInputException.of(
                  "A LIBSVM file has no named columns for %s.",
                  keep.isEmpty() ? Options.BY : Options.KEEP);
            }
            if (!(source instanceof TextSource text)) {
              throw InvalidInputException.of(
                  "The model was fitted to a LIBSVM file, and %s is none.", file);
            }
            Optional<Feature> target = responses.map(all -> all.labels().get(0));
            scanLibsvm(new LibsvmCursor(text), indexed, target, consumer, notices);
          } else if (source.libsvm().isPresent()) {
            throw InvalidInputException.of(
                "%s is a LIBSVM file, but the model was fitted to named columns: %s.",
                file, Names.list(layout.names()));
          } else if (layout instanceof Layout.Named named) {
            new CsvRows(source, named, keep, responses, notices::add).scan(consumer);
          }
          return notices;
        });
  }

  /** The row's label, or the position of its class. The map remembers those that were found. */
  private static double label(LibsvmCursor cursor, Feature target, Map<Double, Integer> found) {
    double label = cursor.readLabel();
    if (!(target instanceof Feature.Category classes) || Double.isNaN(label)) {
      return label;
    }
    int position =
        found.computeIfAbsent(
            label, value -> new Levels(classes.levels()).find(Numbers.exact(value + 0.0)));
    if (position < 0) {
      throw cursor.error(
          "the label is %s, but the classes are %s.",
          Numbers.exact(label), Names.list(classes.levels()));
    }
    return position;
  }

  private static void scanLibsvm(
      LibsvmCursor cursor,
      Layout.Indexed layout,
      Optional<Feature> target,
      Consumer<Row> consumer,
      List<Message> notices)
      throws IOException {
    SparseRow encoded = new SparseRow();
    Map<Double, Integer> classes = new HashMap<>();
    long unseen = 0;
    long dropped = 0;
    while (cursor.next()) {
      cursor.requirePlausibleLabel();
      Response response =
          target.isPresent()
              ? new Response(new double[] {label(cursor, target.get(), classes)}, 1, 1, 0, -1)
              : Response.UNREAD;
      encoded.clear();
      SparseRow entries = cursor.entries();
      for (int k = 0; k < entries.size(); k++) {
        int column = entries.column(k) - layout.base();
        if (column < 0) {
          throw cursor.error(
              "it has the index 0, but the model's indices start at 1. Number both files alike.");
        }
        if (column < layout.width()) {
          encoded.add(column, entries.value(k));
        } else {
          unseen++;
        }
      }
      dropped += cursor.isComplete() ? 0 : 1;
      Optional<SparseRow> usable = cursor.isComplete() ? Optional.of(encoded) : Optional.empty();
      consumer.accept(new Row(cursor.place().row(), List.of(), usable, 0, response, new double[0]));
    }
    if (unseen > 0) {
      notices.add(
          Message.format(
              "Ignored %s with an index above %s, the last in the training data.",
              Cells.count(unseen, "value"), layout.base() + layout.width() - 1));
    }
    if (dropped > 0) {
      notices.add(MissingCells.unpredicted(dropped));
    }
  }
}
