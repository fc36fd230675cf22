package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.joint.BaselineHazard;
import org.onsager.algorithms.joint.JointScorer;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.Scoring;
import org.onsager.app.read.JointTarget;
import org.onsager.app.read.Table;
import org.onsager.app.read.TrainingData;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.scorer.model.Baseline;

/** The steps of {@link FitPipeline} under a joint loss: classes, several targets, or survival. */
final class JointFit {

  private final FitRequest request;
  private final PenalizedMethod method;
  private final JointLoss loss;
  private final LinearAlgebra algebra;
  private final List<Message> notices = new ArrayList<>();

  private JointFit(FitRequest request, PenalizedMethod method, Context context) {
    this.request = request;
    this.method = method;
    this.loss = (JointLoss) request.loss().orElseThrow();
    this.algebra = context.algebra();
  }

  static FitOutcome run(
      FitRequest request, PenalizedMethod method, Source.Local source, Context context) {
    return new JointFit(request, method, context).run(source);
  }

  private void requireEvent() {
    if (loss.response() == Responses.Kind.SURVIVAL
        && !request.has(Options.EVENT)
        && !(request.source() instanceof Source.InMemory)) {
      throw new InvalidInputException(
          Message.of(
                  "The loss '",
                  loss.spec(),
                  "' takes the target as a time, and needs to know which times are censored.")
              .mend(
                  "Name the column that is 1 for an event and 0 for a censored row with ",
                  Options.EVENT,
                  "."));
    }
  }

  /** Samples in memory give by position what a file gives by name. */
  private void requireSuitedColumns(Table table) {
    int further = table.further().size();
    if (loss.response() == Responses.Kind.CLASSES
        ? further > 0
        : loss.response() == Responses.Kind.SURVIVAL && (further < 1 || further > 2)) {
      throw new InvalidInputException(
          "Samples for the loss '"
              + loss.spec()
              + "' need "
              + (loss.response() == Responses.Kind.CLASSES
                  ? "the classes as their labels."
                  : "a time, an event and perhaps a stratum as their responses."));
    }
    // One number added to the link of every class would change nothing.
    if (loss.response() == Responses.Kind.CLASSES && Vectors.largest(table.offsets()) > 0) {
      throw new InvalidInputException(
          "Samples for the loss '" + loss.spec() + "' can have no offsets. Leave them out.");
    }
  }

  private record Attempt(FitMethod.Fitted fitted, List<Message> notices) {}

  /** By output, the slope of the loss in each row; 0 in one without weight. */
  private double[][] slopes(FitMethod.Fitted fitted, Samples rows) {
    int[] used = Vectors.support(rows.weights());
    double[][] links =
        ((Choice.Penalized) fitted.choice())
            .fit().models().stream()
                .map(
                    output ->
                        Vectors.select(
                            Vectors.plus(output.link(rows.features(), algebra), 1, rows.offsets()),
                            used))
                .toArray(double[][]::new);
    return Arrays.stream(loss.on(rows.asResponses()).at(links).slopes())
        .map(output -> Vectors.spread(output, used, rows.rows()))
        .toArray(double[][]::new);
  }

  private FitOutcome run(Source.Local source) {
    requireEvent();

    JointScorer scorer = new JointScorer(loss, request.metric().orElse(loss.metric()));
    Table read = source.read(request.roles(), method.usualMissing(), algebra, notices::add);
    requireSuitedColumns(read);
    Table table = request.classWeights() == ClassWeights.BALANCED ? read.balanced() : read;
    JointTarget target = new JointTarget(table, loss, request.positive());
    if (method.tunes()) {
      target.requireRowsToHoldOut();
    }
    boolean survival = loss.response() == Responses.Kind.SURVIVAL;
    TrainingData data =
        target.training(table.inputs().encode(method::frees, request.intercept() || survival));
    Optional<Samples> test =
        method.test(request).map(file -> target.test(file, data, request.roles(), notices::add));
    List<String> names = data.schema().layout().names();
    GroupingSearch.Result<Attempt> found;
    try {
      found =
          new GroupingSearch(request.roles(), table, data, Criterion.of(loss), algebra)
              .fit(
                  method.heedsFoundFolds(),
                  groups -> {
                    List<Message> told = new ArrayList<>();
                    return new Attempt(
                        method.fit(loss, data, scorer.metric(), groups, told::add), told);
                  },
                  attempt -> slopes(attempt.fitted(), data.samples()));
    } catch (InvalidColumnException e) {
      throw e.named(names);
    }
    FitMethod.Fitted fitted = found.fit().fitted();
    notices.addAll(found.fit().notices());
    found.notice().ifPresent(notices::add);
    Choice.Penalized choice = (Choice.Penalized) fitted.choice();
    if (choice.tuning().isPresent() && found.used().isEmpty()) {
      Cautions.weightsLikeCounts(request, data.samples()).ifPresent(notices::add);
    }
    fitted.constantColumnsNotice(names).ifPresent(notices::add);
    Optional<Baseline> baseline = Optional.empty();
    if (survival) {
      Samples rows = data.samples();
      Responses responses = rows.asResponses();
      double[] links = Vectors.select(fitted.links(rows, algebra), Vectors.support(rows.weights()));
      baseline =
          Optional.of(loss.on(responses).at(new double[][] {links}).logHazards())
              .filter(jumps -> jumps.length > 0)
              .map(
                  jumps ->
                      BaselineHazard.of(
                          table.further().get(0).name(), target.strata(), responses, jumps));
    }
    FittedModel model =
        new FittedModel(
            data.schema(),
            Criterion.of(loss),
            List.copyOf(choice.fit().models()),
            target.outputs(),
            baseline);
    Metric tested =
        loss.response() == Responses.Kind.CLASSES ? Metric.MISCLASSIFICATION : scorer.metric();
    Findings findings =
        fitted
            .examine()
            .apply(notices::add)
            .withRows(found)
            .withNested(
                new NestedRisk(
                        request, data, Criterion.of(loss), scorer.metric(), found.used(), algebra)
                    .of(
                        part ->
                            ((Choice.Penalized)
                                    method
                                        .fit(
                                            loss, part, scorer.metric(), found.used(), notice -> {})
                                        .choice())
                                .fit()
                                .models()));
    return new FitOutcome(
        request,
        new FitOutcome.Data(
            Math.round(Vectors.sum(table.counts())),
            data.sha256(),
            Optional.of(data.samples()),
            test),
        choice,
        model,
        model.predictors().stream().map(output -> fitted.terms(output, names)).toList(),
        test.map(rows -> Scoring.error(model, tested, rows, algebra)),
        findings,
        List.copyOf(notices));
  }
}
