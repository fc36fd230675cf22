package org.onsager.app.curve;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.onsager.app.chart.Mark;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.sweep.Grid;
import org.onsager.app.sweep.Row;

/**
 * Points that can be computed in any order. Making a curve checks it, and does none of the work.
 */
public interface Curve {
  /** A key of the rows that takes several given values along the curve. */
  record Input(String key, boolean logarithmic, int size) {
    static Input of(String key, Grid grid) {
      return new Input(key, grid.logarithmic(), grid.size());
    }

    static Input of(Checkpoints stages) {
      return new Input(stages.key(), stages.logarithmic(), stages.size());
    }
  }

  /**
   * What is known of a curve's rows in advance.
   *
   * @param method where the numbers come from, such as "theory"
   * @param fixed the settings that all points share, by the names of their flags
   * @param drawable the columns that hold its own numbers
   * @param inputs the first is drawn across by default; the others split the curve into several
   * @param output the key that is drawn upwards by default
   */
  record Outline(
      String method,
      Mark mark,
      Map<String, String> fixed,
      List<String> columns,
      List<String> drawable,
      List<Input> inputs,
      String output,
      List<String> notices) {
    /** The fixed settings, for people. */
    public String settings() {
      return fixed.entrySet().stream()
          .map(entry -> entry.getKey() + " " + entry.getValue())
          .collect(Collectors.joining(", "));
    }
  }

  Outline outline();

  /**
   * A name for each point, which holds everything that its rows depend on: points of one name are
   * interchangeable, whichever curve or run they come from.
   */
  List<String> points();

  /**
   * Computes the points at these indices. The listeners are called one at a time.
   *
   * @param finished takes each point's index and rows as soon as they are known
   * @param progress hears what share of this work is done
   */
  void compute(
      List<Integer> indices, BiConsumer<Integer, List<Row>> finished, DoubleConsumer progress);

  /** Adds to the rows of all the points what depends on them together, such as a fitted line. */
  default List<Row> complete(List<Row> rows) {
    return rows;
  }
}
