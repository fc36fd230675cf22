package org.onsager.app.read;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.row.SparseRow;

/**
 * Labelled rows of another file, encoded as the training rows were.
 *
 * @param truth the same rows with their noiseless responses as labels
 */
public record TestData(Samples samples, Optional<Samples> truth) {
  private static final int ENTRIES_PER_MEMORY_CHECK = 1 << 20;

  /**
   * Reads a whole file. The roles are those of the training file; only its weights may be absent
   * here.
   */
  public static TestData read(
      DataFile file, TrainingData training, Roles roles, Consumer<Message> notices) {
    List<Coding> codings = training.outputs().codings();
    Collector collector = new Collector(file, training, codings);
    Rows.Responses responses =
        new Rows.Responses(
            codings.stream().map(coding -> coding.target().asFeature()).toList(),
            roles.find(Options.WEIGHTS),
            roles.find(Options.COUNTS),
            roles.find(Options.TRUTH));
    Rows.scan(file, training.schema().layout(), List.of(), Optional.of(responses), collector::add)
        .forEach(notice -> notices.accept(notice.within("In ", file, ": ")));
    return collector.finish(roles.find(Options.TRUTH).isPresent());
  }

  /** Gathers rows into a matrix that is dense or sparse as the training matrix is. */
  private static final class Collector {
    private final DataFile file;
    private final TrainingData training;
    private final List<Coding> codings;
    private final int width;
    private final List<DoubleList> columns;
    private final SparseBuilder sparse = SparseMatrix.builder();
    private final List<DoubleList> labels;
    private final DoubleList weights = new DoubleList();
    private final DoubleList counts = new DoubleList();
    private final DoubleList offsets = new DoubleList();
    private final DoubleList truths = new DoubleList();

    private long stored;
    private long checked;

    Collector(DataFile file, TrainingData training, List<Coding> codings) {
      this.file = file;
      this.training = training;
      this.codings = codings;
      this.labels = codings.stream().map(coding -> new DoubleList()).toList();
      this.width = training.samples().features().columns();
      this.columns = Stream.generate(DoubleList::new).limit(isDense() ? width : 0).toList();
    }

    private boolean isDense() {
      return training.samples().features() instanceof DenseMatrix;
    }

    void add(Rows.Row row) {
      if (row.entries().isEmpty()) {
        return;
      }
      SparseRow entries = row.entries().get();
      if (isDense()) {
        double[] values = entries.writeTo(new double[width]);
        for (int j = 0; j < width; j++) {
          columns.get(j).add(values[j]);
        }
      } else {
        for (int k = 0; k < entries.size(); k++) {
          sparse.add(weights.size(), entries.column(k), entries.value(k));
        }
      }
      for (int k = 0; k < codings.size(); k++) {
        labels
            .get(k)
            .add(
                codings
                    .get(k)
                    .apply(row.response().labels()[k], () -> file + ", row " + row.number()));
      }
      weights.add(row.response().weight());
      counts.add(row.response().count());
      truths.add(row.response().truth());
      offsets.add(row.offset());
      stored += 4 + (isDense() ? width : 3L * entries.size());
      if (stored > checked + ENTRIES_PER_MEMORY_CHECK) {
        checked = stored;
        CsvInputs.requireMemory(
            (double) stored + training.samples().features().storedEntries(),
            file + ", up to row " + row.number() + " and with the training rows,");
      }
    }

    TestData finish(boolean hasTruth) {
      int rows = weights.size();
      if (rows == 0) {
        throw InvalidInputException.of("%s has no row to test on.", file);
      }
      Matrix matrix =
          isDense()
              ? DenseMatrix.wrapColumns(
                  rows, columns.stream().map(DoubleList::drain).toArray(double[][]::new))
              : sparse.build(rows, width);
      double[][] responses = labels.stream().map(DoubleList::drain).toArray(double[][]::new);
      Optional<Responses.Kind> kind = training.outputs().kind();
      if (kind.equals(Optional.of(Responses.Kind.SURVIVAL))
          && Vectors.largest(responses[Responses.EVENT]) == 0) {
        throw InvalidInputException.of("%s has no events to test on.", file);
      }
      Samples samples =
          new Samples(
              matrix,
              responses[0],
              weights.drain(),
              offsets.drain(),
              counts.drain(),
              kind.map(
                      joint ->
                          JointTarget.responses(
                              joint, responses, training.outputs().names().size()))
                  .orElse(responses));
      return new TestData(
          samples,
          hasTruth
              ? Optional.of(
                  new Samples(matrix, truths.drain(), samples.weights(), samples.offsets()))
              : Optional.empty());
    }
  }
}
