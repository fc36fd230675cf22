package org.onsager.app.fit;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.Missing;
import org.onsager.app.model.FittedModel;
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
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Risk;

/** One way from encoded rows to a predictor. {@link FitPipeline} does what all ways share. */
interface FitMethod {
  Spec REGRESSION_LOSS = Spec.of("squared");

  /** The loss for a user who named none. */
  Loss defaultLoss(Target target, Consumer<Message> notices);

  /** The same, unless the target asks for a joint loss. */
  default Criterion defaultCriterion(Target target, Consumer<Message> notices) {
    return new Criterion.Scalar(defaultLoss(target, notices));
  }

  /** What becomes of missing cells, for a user who did not say. */
  default Missing usualMissing() {
    return Missing.LEVEL;
  }

  /** Whether no penalty acts on this input. */
  default boolean frees(String input) {
    return false;
  }

  /** Whether it estimates a risk from the training rows. */
  boolean holdsOut();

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

  /** The error on the test rows, if the model alone cannot tell it. */
  default Optional<Risk> testError(Task task, Fitted fitted) {
    return Optional.empty();
  }

  /**
   * What to fit.
   *
   * @param metric the error to minimise and report
   * @param groups which rows are held out together, unless they are independent
   */
  record Task(
      TrainingRows.Encoded rows, Criterion criterion, Metric metric, Optional<Grouping> groups) {
    /** Unless the rows are distributed. */
    TrainingData data() {
      return rows.inMemory().orElseThrow().data();
    }

    Optional<TestData> test() {
      return rows.inMemory().flatMap(LocalRows.InMemory::test);
    }

    Task with(Optional<Grouping> grouping) {
      return new Task(rows, criterion, metric, grouping);
    }

    Task with(Criterion other) {
      return new Task(rows, other, metric, groups);
    }

    /** The same task for the same rows of the table, with other labels or weights. */
    Task on(TrainingData data, Optional<TestData> test) {
      return new Task(
          new LocalRows.InMemory(rows.inMemory().orElseThrow().table(), data, test),
          criterion,
          metric,
          groups);
    }
  }

  /**
   * A method's answer.
   *
   * @param predictors one for each output
   * @param rows how many were fitted, each as often as its count says
   * @param means of each column, where the rows are not in memory
   * @param deviations the standard deviation of each column
   * @param examine answers the request's questions, which is work for the final fit alone
   */
  record Fitted(
      Choice choice,
      List<Predictor> predictors,
      long rows,
      double[] means,
      double[] deviations,
      List<Integer> constantColumns,
      Function<Consumer<Message>, Findings> examine) {
    /** The links of these rows by output, with their offsets. */
    double[][] links(Samples rows, LinearAlgebra algebra) {
      return FittedModel.links(predictors, rows, algebra);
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
                  predictors.get(0) instanceof LinearModel
                      ? "Constant columns get the coefficient 0: "
                      : "Constant columns are left out: ",
                  Names.list(constantColumns.stream().map(names::get).toList()),
                  "."));
    }
  }
}
