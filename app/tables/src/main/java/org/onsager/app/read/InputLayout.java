package org.onsager.app.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.onsager.app.data.Missing;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Offset;

/**
 * Learns the features of a table's inputs: means fill the gaps, and categories become indicators.
 */
record InputLayout(Optional<Offset> offset, Missing missing, Conventions conventions) {

  /** The column with the levels that its feature will have. */
  Column marked(Column column) {
    return missing == Missing.LEVEL ? column.withMissingLevel() : column;
  }

  /**
   * The layout of {@linkplain #marked marked} columns, as {@link Inputs#encode} describes it.
   *
   * @param weights those of a column's values, by its position
   */
  Layout.Named of(
      List<Column> columns,
      IntFunction<double[]> weights,
      Predicate<String> unpenalized,
      boolean intercept) {
    List<Feature> features = new ArrayList<>();
    boolean constantIsFree = intercept;
    for (Column column : columns) {
      double[] own = weights.apply(features.size());
      if (column.isText()) {
        boolean free = unpenalized.test(column.name());
        features.add(
            new Feature.Category(
                column.name(), column.levels(), column.shares(own), free && constantIsFree));
        constantIsFree |= free;
      } else {
        features.add(number(column, own));
      }
    }
    return of(features);
  }

  /**
   * That of an additive model, where a category is one column of codes. Its columns have their
   * missing cells as a level.
   */
  Layout.Named coded(List<Column> columns, IntFunction<double[]> weights) {
    List<Feature> features = new ArrayList<>();
    for (Column column : columns) {
      double[] own = weights.apply(features.size());
      features.add(
          column.isText()
              ? new Feature.Category(
                  column.name(), column.levels(), column.shares(own), false, false, true)
              : number(column, own));
    }
    return of(features);
  }

  private Feature number(Column column, double[] weights) {
    boolean marks = missing == Missing.LEVEL && column.hasGaps();
    return new Feature.Numeric(
        column.name(), column.mean(weights), column.dates(), marks, false, column.range());
  }

  Layout.Named of(List<Feature> features) {
    return Schemas.distinct(
        new Layout.Named(features, offset, CsvInputs.imputes(missing), conventions));
  }
}
