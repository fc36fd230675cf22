package org.onsager.app.read;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.scorer.model.Layout;

/**
 * All but the inputs of those rows of a file that can be scored.
 *
 * @param labels by response
 * @param truths empty unless a column holds the noiseless responses
 */
public record LabelledRows(
    double[][] labels, double[] weights, double[] offsets, double[] counts, double[] truths) {
  /**
   * Reads a whole file, which must have such a row.
   *
   * @param take uses a row's inputs, and returns its labels as they are to be kept
   */
  public static LabelledRows read(
      DataFile file,
      Layout layout,
      Rows.Responses responses,
      Function<Rows.Row, double[]> take,
      Consumer<Message> notices) {
    List<DoubleList> labels = DoubleList.several(responses.labels().size());
    DoubleList weights = new DoubleList();
    DoubleList offsets = new DoubleList();
    DoubleList counts = new DoubleList();
    DoubleList truths = new DoubleList();
    Consumer<Rows.Row> add =
        row -> {
          if (row.entries().isPresent()) {
            DoubleList.addEach(labels, take.apply(row));
            weights.add(row.response().weight());
            offsets.add(row.offset());
            counts.add(row.response().count());
            responses.truth().ifPresent(column -> truths.add(row.response().truth()));
          }
        };
    Rows.scan(file, layout, List.of(), Optional.of(responses), add).forEach(notices);
    if (weights.size() == 0) {
      throw InvalidInputException.of("%s has no row to test on.", file);
    }
    return new LabelledRows(
        DoubleList.drainAll(labels),
        weights.drain(),
        offsets.drain(),
        counts.drain(),
        truths.drain());
  }
}
