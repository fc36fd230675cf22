package org.onsager.app.fit;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.read.Table;
import org.onsager.app.read.Target;
import org.onsager.app.read.TestData;
import org.onsager.app.read.TrainingData;
import org.onsager.app.result.Term;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;

/** One way from encoded rows to a predictor. {@link FitPipeline} does what all ways share. */
interface FitMethod {
  Spec REGRESSION_LOSS = Spec.of("squared");

  /** The loss for a user who named none. */
  Loss defaultLoss(Target target, Consumer<Message> notices);

  /** What becomes of missing cells, for a user who did not say. */
  default Missing usualMissing() {
    return Missing.LEVEL;
  }

  /**
   * The test file, whose incomplete rows are dropped if those of the training file are by default.
   */
  default Optional<DataFile> test(FitRequest request) {
    return request
        .test()
        .map(
            file ->
                usualMissing() == Missing.DROP && file.missing().isEmpty()
                    ? file.withMissing(Missing.DROP)
                    : file);
  }

  TrainingData encode(Table table, Loss loss);

  /** Whether it can part two classes under this loss. */
  default boolean classifies(Loss loss) {
    return loss.labels() == LabelDomain.BINARY;
  }

  Fitted fit(Task task, Consumer<Message> notices);

  /** Whether it holds rows out by a grouping that was found in the data, and not asked for. */
  default boolean heedsFoundFolds() {
    return true;
  }

  /** The prediction that parts two classes, if these rows are to be judged by misclassification. */
  default Optional<Double> classThreshold(Task task, Samples rows) {
    return task.data().schema().classes().map(classes -> task.loss().classBoundary());
  }

  /**
   * What to fit. The test rows may be scored, and must not steer the fit.
   *
   * @param metric the error to minimise and report
   * @param groups which rows are held out together, unless they are independent
   */
  record Task(
      TrainingData data,
      Optional<TestData> test,
      Loss loss,
      Metric metric,
      Optional<Grouping> groups) {
    Task with(Optional<Grouping> grouping) {
      return new Task(data, test, loss, metric, grouping);
    }

    /** The same task for other training rows, and no test. */
    Task on(TrainingData other) {
      return new Task(other, Optional.empty(), loss, metric, groups);
    }
  }

  /**
   * A method's answer.
   *
   * @param predictor that of the first output, if there are several
   * @param deviations the standard deviation of each column
   * @param examine answers the request's questions, which is work for the final fit alone
   */
  record Fitted(
      Choice choice,
      Predictor predictor,
      double[] deviations,
      List<Integer> constantColumns,
      Function<Consumer<Message>, Findings> examine) {
    /** The linear predictor of each row, with its offset. */
    double[] links(Samples rows, LinearAlgebra algebra) {
      return Vectors.plus(predictor.link(rows.features(), algebra), 1, rows.offsets());
    }

    /** The terms that are not zero, from the largest standardised size down. */
    List<Term> terms(Predictor output, List<String> names) {
      double[] values =
          output instanceof LinearModel linear ? linear.coefficients() : new double[0];
      return IntStream.range(0, values.length)
          .filter(j -> values[j] != 0)
          .mapToObj(j -> new Term(names.get(j), values[j], values[j] * deviations[j]))
          .sorted(Comparator.comparingDouble(term -> -Math.abs(term.standardized())))
          .toList();
    }

    Optional<Message> constantColumnsNotice(List<String> names) {
      return constantColumns.isEmpty()
          ? Optional.empty()
          : Optional.of(
              Message.of(
                  predictor instanceof LinearModel
                      ? "Constant columns get the coefficient 0: "
                      : "Constant columns are left out: ",
                  Names.list(constantColumns.stream().map(names::get).toList()),
                  "."));
    }
  }
}
