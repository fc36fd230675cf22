package org.onsager.app.read;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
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
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.row.SparseRow;

/**
 * Labelled rows of another file, encoded as the training rows were.
 *
 * @param truth the same rows with their noiseless responses as labels
 */
public record TestData(Samples samples, Optional<Samples> truth) {
  private static final int ENTRIES_PER_MEMORY_CHECK = 1 << 20;

  /** What its evaluation takes. */
  private static final double BYTES_PER_ROW = 256;

  /**
   * Reads a whole file. The roles are those of the training file; only its weights may be absent
   * here.
   */
  public static TestData read(
      DataFile file, TrainingData training, Roles roles, Consumer<Message> notices) {
    List<Coding> codings = training.outputs().codings();

    List<Feature> labels = codings.stream().map(coding -> coding.target().asFeature()).toList();
    Optional<String> truth = roles.find(Options.TRUTH);
    Rows.Responses wanted =
        new Rows.Responses(labels, roles.find(Options.WEIGHTS), roles.find(Options.COUNTS), truth);
    Collector inputs = new Collector(file, training.samples().features());
    List<DoubleList> responseLists = DoubleList.several(labels.size());
    DoubleList weightList = new DoubleList();
    DoubleList offsetList = new DoubleList();
    DoubleList counts = new DoubleList();
    DoubleList truths = new DoubleList();
    Rows.scanLabelled(
            file,
            training.schema().layout(),
            wanted,
            (row, share) -> {
              Rows.Response response = row.response();
              Supplier<String> place = () -> file + ", row " + row.number();
              DoubleList.addEach(
                  responseLists,
                  Vectors.of(
                      labels.size(), k -> codings.get(k).apply(response.labels()[k], place)));
              if (training.outputs().start().isPresent()) {
                JointTarget.requireStart(
                    response.labels()[labels.size() - 1], response.labels()[0], place);
              }
              weightList.add(response.weight());
              offsetList.add(row.offset());
              counts.add(response.count());
              truth.ifPresent(column -> truths.add(response.truth()));
              inputs.add(row, share);
            })
        .forEach(notice -> notices.accept(notice.within("In ", file, ": ")));
    double[][] coded = DoubleList.drainAll(responseLists);
    double[] weights = weightList.drain();
    double[] offsets = offsetList.drain();
    Optional<Responses.Kind> kind = training.outputs().kind();
    if (kind.equals(Optional.of(Responses.Kind.SURVIVAL))
        && Vectors.largest(coded[Responses.EVENT]) == 0) {
      throw InvalidInputException.of("%s has no events to test on.", file);
    }
    double[][] responses = training.outputs().responses(coded);
    Matrix matrix = inputs.finish();
    return new TestData(
        new Samples(matrix, coded[0], weights, offsets, counts.drain(), responses),
        truth.map(column -> new Samples(matrix, truths.drain(), weights, offsets)));
  }

  /**
   * Gathers rows into a dense or a sparse matrix, whichever the training rows show to be smaller.
   */
  private static final class Collector {
    private final DataFile file;
    private final Matrix training;
    private final boolean dense;
    private final List<DoubleList> columns;
    private final SparseBuilder sparse = SparseMatrix.builder();
    private int rows;
    private long stored;
    private long checked;

    Collector(DataFile file, Matrix training) {
      this.file = file;
      this.training = training;
      this.dense = 3 * training.storedEntries() >= (long) training.rows() * training.columns();
      this.columns = DoubleList.several(dense ? training.columns() : 0);
    }

    void add(Rows.Row row, DoubleSupplier share) {
      SparseRow entries = row.entries().orElseThrow();
      if (dense) {
        DoubleList.addEach(columns, entries.writeTo(new double[columns.size()]));
      } else {
        for (int k = 0; k < entries.size(); k++) {
          sparse.add(rows, entries.column(k), entries.value(k));
        }
      }
      rows++;
      stored += 4 + (dense ? columns.size() : 3L * entries.size());
      if (stored > checked + ENTRIES_PER_MEMORY_CHECK) {
        checked = stored;
        if (!CsvInputs.fitsMemory((double) stored + training.storedEntries())) {
          throw WholeFile.refusal(
              file,
              row.number(),
              share.getAsDouble(),
              CsvInputs.fitBytes(0, (double) stored) + BYTES_PER_ROW * rows,
              CsvInputs.fitBytes(training.rows(), (double) training.storedEntries()),
              Message.of(
                  "That is with the training rows. Save the model and evaluate it on this file"));
        }
      }
    }

    Matrix finish() {
      return dense
          ? DenseMatrix.wrapColumns(rows, DoubleList.drainAll(columns))
          : sparse.build(rows, training.columns());
    }
  }
}
