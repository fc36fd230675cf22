package org.onsager.app.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Design;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Options;
import org.onsager.app.read.JointTarget;
import org.onsager.app.read.Table;
import org.onsager.app.read.Target;
import org.onsager.app.read.TestData;
import org.onsager.app.read.TrainingData;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Schema;

/** A table in this machine's memory. */
final class LocalRows implements TrainingRows {
  private final FitRequest request;
  private final FitMethod method;
  private final Table table;
  private final Consumer<Message> notices;

  /**
   * The encoded rows.
   *
   * @param table whose columns may tell how they depend on each other
   * @param test may be scored, and must not steer the fit
   */
  record InMemory(Table table, TrainingData data, Optional<TestData> test) implements Encoded {
    @Override
    public Layout layout() {
      return data.schema().layout();
    }

    @Override
    public Design design(Estimator estimator) {
      return estimator.design(data.samples());
    }

    @Override
    public List<ColumnReading> readings() {
      return table.readings();
    }

    @Override
    public Schema schema(double[] means) {
      return data.schema();
    }

    @Override
    public Optional<InMemory> inMemory() {
      return Optional.of(this);
    }
  }

  LocalRows(
      FitRequest request,
      FitMethod method,
      Source.Local source,
      LinearAlgebra algebra,
      Consumer<Message> notices) {
    this.request = request;
    this.method = method;
    this.notices = notices;
    Table plain = source.read(request.roles(), method.usualMissing(), algebra, notices);
    Table read = request.has(Options.ADDITIVE) ? plain.coded() : plain;
    boolean joint = request.criterion().flatMap(Criterion::joint).isPresent();
    if (!joint && !read.further().isEmpty()) {
      throw InvalidInputException.of(
          "Samples with several responses need a joint loss. Give one with %s.", Options.LOSS);
    }
    Table coded =
        request.find(Options.POSITIVE).filter(label -> !joint).map(read::withPositive).orElse(read);
    this.table = request.classWeights() == ClassWeights.BALANCED ? coded.balanced() : coded;
  }

  @Override
  public Criterion criterion() {
    Target target = table.target();
    if (!request.has(Options.MULTICLASS)) {
      return request.criterion().orElseGet(() -> method.defaultCriterion(target, notices));
    }
    int count = target.classLabels(Options.MULTICLASS).size();
    Loss loss =
        request
            .criterion()
            .flatMap(Criterion::scalar)
            .orElseGet(() -> method.defaultLoss(target.against(0), notice -> {}));
    if (!method.classifies(loss)) {
      throw InvalidInputException.of(
          "%s needs a loss for two classes, such as logistic or hinge, and '%s' is not one. Change"
              + " %s, or leave %s out.",
          Options.MULTICLASS, loss.spec(), Options.LOSS, Options.MULTICLASS);
    }
    return new Criterion.AgainstRest(loss, count);
  }

  @Override
  public Encoded encode(Criterion criterion) {
    Target target = table.target();
    TrainingData data =
        criterion instanceof Criterion.AgainstRest each
            ? method
                .encode(table.withTarget(target.against(0)), each.loss())
                .byClass(target, target.classLabels(Options.MULTICLASS))
            : criterion
                .joint()
                .map(this::encode)
                .orElseGet(() -> encode(criterion.scalar().orElseThrow()));
    // Incomplete test rows are dropped if those of the training file are by default.
    return new InMemory(
        table,
        data,
        request
            .test()
            .map(
                file ->
                    method.usualMissing() == Missing.DROP && file.missing().isEmpty()
                        ? file.withMissing(Missing.DROP)
                        : file)
            .map(file -> TestData.read(file, data, request.roles(), notices)));
  }

  private TrainingData encode(Loss loss) {
    TrainingData data = method.encode(table, loss);
    if (request.classWeights() != ClassWeights.NONE
        && !(table.target().isTwoValued() && method.classifies(loss))) {
      throw new InvalidInputException(
          Message.format(
                  "%s needs classes, and '%s' is fitted as a quantity under the loss '%s'.",
                  Options.CLASS_WEIGHTS, table.target().name(), loss.spec())
              .mend("Leave it out, or use a classification loss or %s.", Options.MULTICLASS));
    }
    return data;
  }

  private TrainingData encode(JointLoss loss) {
    JointTarget target =
        new JointTarget(table, loss, request.find(Options.POSITIVE), request.has(Options.START));
    if (method.holdsOut()) {
      target.requireRowsToHoldOut();
    }
    return target.training(
        table
            .inputs()
            .encode(method::frees, request.intercept() || !loss.response().hasIntercept()));
  }
}
