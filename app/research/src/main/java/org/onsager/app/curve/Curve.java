package org.onsager.app.curve;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.onsager.app.chart.Mark;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.sweep.Grid;
import org.onsager.app.sweep.Row;

/**
 * Points that can be computed in any order. Making a curve checks it, and does none of the work.
 *
 * @param points a name for each, which holds everything that its rows depend on: points of one name
 *     are interchangeable, whichever curve or run they come from
 * @param completion adds to the rows of all the points what depends on them together, such as a
 *     fitted line
 */
public record Curve(
    Outline outline,
    List<String> points,
    Consumer<Work> solver,
    UnaryOperator<List<Row>> completion) {
  /** A key of the rows that takes several given values along the curve. */
  public record Input(String key, boolean logarithmic, int size) {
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
  public record Outline(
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

  /**
   * The points to compute. The listeners are called one at a time.
   *
   * @param finished takes each point's index and rows as soon as they are known
   * @param progress hears what share of this work is done
   */
  public record Work(
      List<Integer> indices, BiConsumer<Integer, List<Row>> finished, DoubleConsumer progress) {}

  Curve(Outline outline, List<String> points, Consumer<Work> solver) {
    this(outline, points, solver, rows -> rows);
  }

  /** A curve that computes its points one after another, on the calling thread. */
  static Curve inTurn(Outline outline, List<String> points, IntFunction<List<Row>> rows) {
    return new Curve(
        outline,
        points,
        work -> {
          int done = 0;
          for (int index : work.indices()) {
            work.finished().accept(index, rows.apply(index));
            work.progress().accept((double) ++done / work.indices().size());
          }
        });
  }

  /** Does this {@link Work}. */
  public void compute(
      List<Integer> indices, BiConsumer<Integer, List<Row>> finished, DoubleConsumer progress) {
    solver.accept(new Work(indices, finished, progress));
  }
}
