package org.onsager.app.read;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import org.onsager.app.data.DistributedTable;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.plugin.Context;

/** Counts the values of some variables in the rows of a distributed table that are fitted. */
record CountScan(PartRows rows, List<CountScan.Subject> subjects)
    implements DistributedTable.Summary<CountScan.Found> {

  /**
   * A column, or what some functions make of it.
   *
   * @param cell its place among the layout's features, which the labels follow
   * @param limit as in {@link ValueCounts}
   */
  record Subject(int cell, List<Cases.Step> steps, int limit) implements Serializable {}

  /**
   * The counts, by subject.
   *
   * @param wholeWeights whether all weights {@linkplain Cases#countsRows count rows}
   */
  record Found(long rows, boolean wholeWeights, List<ValueCounts> values) implements Serializable {}

  @Override
  public Found read(DistributedTable.Part part, Context context) {
    List<ValueCounts> values =
        subjects.stream().map(each -> new ValueCounts(each.limit())).toList();
    List<DoubleUnaryOperator> functions =
        subjects.stream().map(each -> function(each.steps(), context)).toList();
    long count = 0;
    boolean whole = true;
    for (Iterator<CsvRows> fitted = rows.fitted(part, context); fitted.hasNext(); count++) {
      CsvRows row = fitted.next();
      double[] cells = row.cells();
      double weight = row.response().weight();
      whole &= Cases.countsRows(weight);
      for (int k = 0; k < values.size(); k++) {
        int j = subjects.get(k).cell();
        double cell = j < cells.length ? cells[j] : row.response().labels()[j - cells.length];
        values.get(k).add(Double.isNaN(cell) ? cell : functions.get(k).applyAsDouble(cell), weight);
      }
    }
    return new Found(count, whole, values);
  }

  private static DoubleUnaryOperator function(List<Cases.Step> steps, Context context) {
    DoubleUnaryOperator all = x -> x;
    for (Cases.Step step : steps) {
      Expansion expansion = context.create(Expansion.KIND, step.expansion());
      DoubleFunction<double[]> function =
          Schemas.transform(expansion, expansion.basis(step.learned())).values().get();
      all = all.andThen(x -> function.apply(x)[0]);
    }
    return all;
  }

  @Override
  public Found merge(Found first, Found second) {
    for (int k = 0; k < subjects.size(); k++) {
      first.values().get(k).merge(second.values().get(k));
    }
    return new Found(
        first.rows() + second.rows(),
        first.wholeWeights() && second.wholeWeights(),
        first.values());
  }
}
