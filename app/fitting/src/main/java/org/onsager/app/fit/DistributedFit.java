package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Design;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.read.DistributedInputs;
import org.onsager.app.read.Roles;
import org.onsager.app.read.Target;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.scorer.model.Classes;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Offset;
import org.onsager.scorer.model.Schema;

/** The steps of {@link FitPipeline} for a table whose rows stay where they are. */
final class DistributedFit {
  private static final int DEFAULT_FOLDS = 10;

  private DistributedFit() {}

  static FitOutcome run(FitRequest request, DistributedTable table, Wiring wiring) {
    Roles roles = request.roles();

    String target =
        roles
            .target()
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        Message.of("Name the column to predict with ", Options.TARGET, ".")));
    List<String> parts =
        Stream.of(
                roles.target(), roles.weights(), roles.offset().map(Offset::column), roles.folds())
            .flatMap(Optional::stream)
            .toList();
    if (Set.copyOf(parts).size() < parts.size()) {
      throw new InvalidInputException(
          "The target, the weights, the offset and the folds must be different columns.");
    }
    PenalizedMethod method = new PenalizedMethod(request, wiring);
    List<Message> notices = new ArrayList<>();
    DistributedInputs inputs =
        new DistributedInputs(
            table,
            table.inputs(parts, roles.ignored()),
            roles,
            method::frees,
            request.intercept(),
            notices::add);
    Layout layout = inputs.layout(column -> 0);
    List<String> names = layout.names();

    List<String> values =
        request.scalarLoss().stream().allMatch(method::classifies)
            ? table.twoValues(target, roles.weights())
            : List.of();
    Loss loss =
        request
            .scalarLoss()
            .orElseGet(() -> method.defaultLoss(target, !values.isEmpty(), notices::add));
    if (method.classifies(loss) && values.isEmpty()) {
      throw new InvalidInputException(
          "The loss '"
              + loss.spec()
              + "' needs exactly two classes, and the target '"
              + target
              + "' has more or fewer.");
    }
    request.requireClassesForPositive(loss, method.classifies(loss));
    Optional<Classes> classes =
        (values.isEmpty()
                ? Optional.<Classes>empty()
                : Optional.of(new Classes(values.get(0), values.get(1))))
            .map(pair -> request.positive().map(label -> Target.ordered(pair, label)).orElse(pair));
    Metric metric = request.metric().orElse(loss.metric());

    Estimator estimator = method.estimator(loss, layout);
    int folds = method.tunes() ? request.find(Options.FOLDS).orElse(DEFAULT_FOLDS) : 1;
    Shards shards =
        table.shards(
            new DistributedTable.Query(
                names,
                target,
                classes.map(pair -> List.of(pair.negative(), pair.positive())).orElse(List.of()),
                roles.weights(),
                roles.offset().map(Offset::column),
                loss,
                folds,
                roles.folds(),
                request.control().seed()),
            inputs.inputs());
    try {
      Design design = estimator.design(shards);
      FitMethod.Fitted fitted = method.fit(design, names, metric, table::fitted, notices::add);
      fitted.constantColumnsNotice(names).ifPresent(notices::add);
      double[] means = design.means();
      Schema schema = new Schema(inputs.layout(column -> means[column]), target, classes);
      return new FitOutcome(
          request,
          new FitOutcome.Data(design.rows(), Optional.empty(), Optional.empty(), Optional.empty()),
          fitted.choice(),
          FittedModel.of(schema, loss, fitted.predictor()),
          List.of(fitted.terms(fitted.predictor(), names)),
          Optional.empty(),
          Findings.NONE,
          List.copyOf(notices));
    } catch (InvalidColumnException e) {
      throw e.named(names);
    }
  }
}
