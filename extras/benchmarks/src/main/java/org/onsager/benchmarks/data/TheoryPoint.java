package org.onsager.benchmarks.data;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.util.List;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Teacher;

/**
 * A row of {@code reference/theory.csv}.
 *
 * @param expected the table's values of {@link #OBSERVABLES}
 */
public record TheoryPoint(Setting setting, double alpha, double lambda, double[] expected) {
  public static final List<String> OBSERVABLES =
      List.of("m", "q", "mse", "angle", "support", "trainLoss");

  /** The rows that the theory is timed on. */
  public static List<TheoryPoint> firstThirty() throws IOException {
    return all().subList(0, 30);
  }

  /** The row that is simulated. */
  public static TheoryPoint last() throws IOException {
    List<TheoryPoint> points = all();
    return points.get(points.size() - 1);
  }

  public double expected(String observable) {
    return expected[OBSERVABLES.indexOf(observable)];
  }

  private static List<TheoryPoint> all() throws IOException {
    Context context = new Context(Catalogue.load(), LinearAlgebra.portable());
    return Csv.records(Checkout.resolve("reference/theory.csv")).stream()
        .map(row -> of(row, context))
        .toList();
  }

  private static TheoryPoint of(NamedCsvRecord row, Context context) {
    return new TheoryPoint(
        new Setting(
            context.create(Loss.KIND, row.getField("loss")),
            context.create(Regularizer.KIND, row.getField("penalty")),
            context.create(Ensemble.KIND, row.getField("ensemble")),
            context.create(Teacher.KIND, row.getField("teacher")),
            context.create(Prior.KIND, row.getField("prior"))),
        Double.parseDouble(row.getField("alpha")),
        Double.parseDouble(row.getField("lambda")),
        OBSERVABLES.stream().map(row::getField).mapToDouble(Double::parseDouble).toArray());
  }
}
