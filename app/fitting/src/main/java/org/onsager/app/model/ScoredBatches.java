package org.onsager.app.model;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.DataFile;
import org.onsager.app.read.Rows;
import org.onsager.app.read.WholeFile;
import org.onsager.app.result.Evaluation;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Message;
import org.onsager.core.linear.Vectors;

/** Evaluates a file's rows a batch at a time as they are read, and keeps a sample to draw. */
final class ScoredBatches {
  /** Small enough that no collector takes a batch's arrays for huge ones. */
  private static final int BATCH_LINKS = 60_000;

  /** As many as a page draws from. */
  private static final int SAMPLE_ROWS = 20_000;

  /** What an evaluation of rows all at once takes for each of their links, as measured for Cox. */
  private static final double BYTES_PER_LINK = 256;

  private final DataFile file;
  private final FittedModel model;
  private final Evaluator evaluator;
  private final int responses;
  private final int outputs;

  /** A row is its responses, its links, and then its weight, offset, count, group and number. */
  private final List<double[]> batch = new ArrayList<>();

  private final List<double[]> sample = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(0);
  private boolean streams;
  private long taken;

  /** Unless it may stream, it holds all the rows. */
  ScoredBatches(DataFile file, FittedModel model, int responses, boolean mayStream) {
    this.file = file;
    this.model = model;
    this.evaluator = new Evaluator(model, true);
    this.streams = mayStream && evaluator.takesBatches();
    this.responses = responses;
    this.outputs = model.predictors().size();
  }

  /** Takes a row with its links, which lack the offset, when this share of the file is read. */
  void add(Rows.Row row, double[] links, DoubleSupplier share) {
    Rows.Response response = row.response();
    if (response.weight() == 0) {
      return;
    }
    double[] cells = Arrays.copyOf(response.labels(), responses + outputs + 5);
    for (int k = 0; k < outputs; k++) {
      cells[responses + k] = links[k] + row.offset();
    }
    cells[responses + outputs] = response.weight();
    cells[responses + outputs + 1] = row.offset();
    cells[responses + outputs + 2] = response.count();
    cells[responses + outputs + 3] = response.group();
    cells[responses + outputs + 4] = (double) row.number();
    if (taken > 0 && taken % (1 + BATCH_LINKS / outputs) == 0) {
      makeRoom(row.number(), share.getAsDouble());
    }
    batch.add(cells);
    // Each row so far is in the sample with the same chance.
    long place = random.nextLong(++taken);
    if (taken <= SAMPLE_ROWS) {
      sample.add(cells);
    } else if (place < SAMPLE_ROWS) {
      sample.set((int) place, cells);
    }
  }

  private void makeRoom(long row, double share) {
    if (streams) {
      Samples rows = rows(batch);
      double[][] links = links(batch);
      streams = !evaluator.couples(rows, links);
      if (streams) {
        evaluator.add(rows, links, groups());
        batch.clear();
      }
    }
    double bytes = evaluator.bytes() + BYTES_PER_LINK * outputs * batch.size();
    double work = BYTES_PER_LINK * BATCH_LINKS;
    if (!Memory.fits(bytes + work)) {
      throw WholeFile.refusal(file, row, share, bytes, work, Message.of("Evaluate fewer rows"));
    }
  }

  /**
   * The rows that it holds.
   *
   * @param numbers their places in the file
   */
  record Held(Samples rows, double[][] links, int[] groups, double[] numbers) {}

  Held held() {
    if (taken == 0) {
      throw InvalidInputException.of("%s has no row with a positive weight to test on.", file);
    }
    Held held =
        new Held(
            rows(batch), links(batch), groups(), columns(batch, responses + outputs + 4, 1)[0]);
    batch.clear();
    return held;
  }

  ScoredRows finish(Checks checks, Map<String, List<Evaluation.Level>> sums) {
    Held last = held();
    Evaluation evaluation =
        evaluator.finish(
            last.rows(),
            last.links(),
            last.groups(),
            checks.horizon(),
            Maps.filterKeys(sums, checks.by()::contains));
    return last.rows().rows() == taken
        ? new ScoredRows(last.rows(), last.links(), evaluation, sums)
        : new ScoredRows(rows(sample), links(sample), evaluation, sums);
  }

  private int[] groups() {
    return batch.stream().mapToInt(row -> (int) row[responses + outputs + 3]).toArray();
  }

  private Samples rows(List<double[]> rows) {
    double[][] rest = columns(rows, responses + outputs, 3);
    return ScoredRows.samples(
        model, columns(rows, 0, responses), rest[0], rest[1], rest[2], file + " has");
  }

  private double[][] links(List<double[]> rows) {
    return columns(rows, responses, outputs);
  }

  private static double[][] columns(List<double[]> rows, int first, int count) {
    return Vectors.table(count, k -> Vectors.of(rows.size(), i -> rows.get(i)[first + k]));
  }
}
