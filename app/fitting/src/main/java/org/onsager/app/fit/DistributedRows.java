package org.onsager.app.fit;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Design;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.io.Options;
import org.onsager.app.read.DistributedInputs;
import org.onsager.app.read.Roles;
import org.onsager.app.read.Target;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.scorer.model.Classes;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Offset;
import org.onsager.scorer.model.Schema;

/** A table whose rows stay where they are. */
final class DistributedRows implements TrainingRows {
  private final FitRequest request;
  private final PenalizedMethod method;
  private final DistributedTable table;

  private final String target;
  private final DistributedInputs inputs;

  /** The target's, if it has two and the loss may be one for classes. */
  private final List<String> values;

  /** The encoded rows, which are read once there is an estimator. */
  record Elsewhere(
      DistributedTable table,
      DistributedTable.Query query,
      DistributedInputs inputs,
      Optional<Classes> classes)
      implements Encoded {
    @Override
    public Layout layout() {
      return inputs.layout(column -> 0);
    }

    @Override
    public Design design(Estimator estimator) {
      return estimator.design(table.shards(query, inputs.inputs()));
    }

    @Override
    public Schema schema(double[] means) {
      return new Schema(inputs.layout(column -> means[column]), query.target(), classes);
    }

    @Override
    public Optional<LocalRows.InMemory> inMemory() {
      return Optional.empty();
    }

    @Override
    public void fitted(Fit fit, Optional<TunedFit> tuned) {
      table.fitted(fit, tuned);
    }
  }

  DistributedRows(
      FitRequest request,
      PenalizedMethod method,
      DistributedTable table,
      Consumer<Message> notices) {
    this.request = request;
    this.method = method;
    this.table = table;

    Roles roles = request.roles();
    this.target =
        roles
            .target()
            .orElseThrow(
                () ->
                    InvalidInputException.of(
                        "Name the column to predict with %s.", Options.TARGET));
    List<String> parts =
        Stream.of(
                roles.target(),
                roles.find(Options.WEIGHTS),
                roles.offset().map(Offset::column),
                roles.find(Options.FOLD_COLUMN))
            .flatMap(Optional::stream)
            .toList();
    if (Set.copyOf(parts).size() < parts.size()) {
      throw new InvalidInputException(
          "The target, the weights, the offset and the folds must be different columns.");
    }
    this.inputs =
        new DistributedInputs(
            table,
            table.inputs(parts, roles.ignored()),
            roles,
            method::frees,
            request.intercept(),
            notices);
    this.values =
        request.criterion().stream().allMatch(Criterion::classifies)
            ? table.twoValues(target, roles.find(Options.WEIGHTS))
            : List.of();
  }

  @Override
  public Criterion criterion() {
    return request
        .criterion()
        .orElseGet(() -> new Criterion.Scalar(method.defaultLoss(!values.isEmpty())));
  }

  @Override
  public Encoded encode(Criterion criterion) {
    if (criterion.classifies() && values.isEmpty()) {
      throw InvalidInputException.of(
          "The loss '%s' needs exactly two classes, and the target '%s' has more or fewer.",
          criterion.spec(), target);
    }
    Optional<Classes> classes =
        Optional.of(values)
            .filter(two -> !two.isEmpty())
            .map(two -> new Classes(two.get(0), two.get(1)))
            .map(
                pair ->
                    request
                        .find(Options.POSITIVE)
                        .map(label -> Target.ordered(pair, label))
                        .orElse(pair));
    Roles roles = request.roles();
    return new Elsewhere(
        table,
        new DistributedTable.Query(
            inputs.layout(column -> 0).names(),
            target,
            classes.map(pair -> List.of(pair.negative(), pair.positive())).orElse(List.of()),
            roles.find(Options.WEIGHTS),
            roles.offset().map(Offset::column),
            criterion.scalar().orElseThrow(),
            method.holdsOut() ? request.folds().orElse(Grouping.USUAL_FOLDS).count() : 1,
            roles.find(Options.FOLD_COLUMN),
            request.control().seed()),
        inputs,
        classes);
  }
}
