package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.Scoring;
import org.onsager.app.read.Table;
import org.onsager.app.read.TestData;
import org.onsager.app.read.TrainingData;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** The steps that every fit shares: read, encode, hand over to a method, and test. */
public final class FitPipeline {
  private final FitRequest request;
  private final FitMethod method;
  private final Wiring wiring;
  private final LinearAlgebra algebra;

  private FitPipeline(FitRequest request, Wiring wiring) {
    this.request = request;
    this.method =
        request.has(Options.FILTER)
            ? new FilterMethod(request, wiring)
            : new PenalizedMethod(request, wiring);
    this.algebra = wiring.context().algebra();
    this.wiring = wiring;
  }

  /** Reads the data and fits them. */
  public static FitOutcome run(FitRequest request, Wiring wiring) {
    return request.source() instanceof Source.Local source
        ? ModelCompletion.of(
            new FitPipeline(request, wiring).run(source), wiring.context().algebra())
        : DistributedFit.run(request, ((Source.Distributed) request.source()).table(), wiring);
  }

  private FitOutcome run(Source.Local source) {
    if (request.loss().isPresent() && request.scalarLoss().isEmpty()) {
      return JointFit.run(request, (PenalizedMethod) method, source, wiring.context());
    }
    List<Message> notices = new ArrayList<>();
    Table read = source.read(request.roles(), method.usualMissing(), algebra, notices::add);
    if (!read.further().isEmpty()) {
      throw new InvalidInputException(
          Message.of(
              "Samples with several responses need a joint loss. Give one with ",
              Options.LOSS,
              "."));
    }

    Table coded = request.positive().map(read::withPositive).orElse(read);
    Table table = request.classWeights() == ClassWeights.BALANCED ? coded.balanced() : coded;
    if (request.multiclass()) {
      return new OneVersusRest(request, method, table, algebra)
          .run(task -> fit(task, table, new ArrayList<>()), notices);
    }
    Loss loss =
        request.scalarLoss().orElseGet(() -> method.defaultLoss(table.target(), notices::add));
    request.requireClassesForPositive(loss, method.classifies(loss));
    ModelCompletion.check(request, Criterion.of(loss));
    TrainingData data = method.encode(table, loss);
    if (request.classWeights() != ClassWeights.NONE
        && !(table.target().isTwoValued() && method.classifies(loss))) {
      throw new InvalidInputException(
          Message.of(
                  Options.CLASS_WEIGHTS,
                  " needs classes, and '",
                  table.target().name(),
                  "' is fitted as a quantity under the loss '",
                  loss.spec(),
                  "'.")
              .mend("Leave it out, or use a classification loss or ", Options.MULTICLASS, "."));
    }
    Optional<TestData> test =
        method
            .test(request)
            .map(file -> TestData.read(file, data, request.roles(), loss, notices::add));
    return fit(
        new FitMethod.Task(
            data, test, loss, request.metric().orElse(loss.metric()), Optional.empty()),
        table,
        notices);
  }

  /** Fits one model, and adds to the notices. */
  private FitOutcome fit(FitMethod.Task given, Table table, List<Message> notices) {
    TrainingData data = given.data();
    List<String> names = data.schema().layout().names();
    Scorer.requireSuited(given.loss(), given.metric());
    Cautions cautions = new Cautions(request, given, algebra);
    Optional<Message> offset = cautions.aboutOffset();
    GroupingSearch.Result<JointEstimate> found;
    try {
      found =
          new GroupingSearch(request.roles(), table, data, Criterion.of(given.loss()), algebra)
              .fit(
                  method.heedsFoundFolds(),
                  groups -> JointEstimate.of(method, given.with(groups), algebra),
                  estimate -> new double[][] {estimate.slopes(data.samples(), algebra)});
    } catch (InvalidColumnException e) {
      throw e.named(names);
    } catch (NoAnswerException e) {
      throw offset
          .map(hint -> new NoAnswerException(e.getMessage() + " " + hint.text(wiring.style())))
          .orElse(e);
    }
    FitMethod.Task task = given.with(found.used());
    JointEstimate joint = found.fit();
    FitMethod.Fitted fitted = joint.fitted();
    Scoring scoring = new Scoring(joint.loss(), task.metric(), algebra);
    notices.addAll(joint.notices());
    offset.ifPresent(notices::add);
    found.notice().ifPresent(notices::add);
    notices.addAll(cautions.about(fitted, found.used().isPresent()));
    fitted.constantColumnsNotice(names).ifPresent(notices::add);
    Optional<Samples> test = task.test().map(TestData::samples);
    Findings findings =
        fitted
            .examine()
            .apply(notices::add)
            .withRows(found)
            .withNested(
                new NestedRisk(
                        request,
                        data,
                        Criterion.of(joint.loss()),
                        task.metric(),
                        task.groups(),
                        algebra)
                    .of(
                        part ->
                            List.of(
                                JointEstimate.of(method, task.on(part), algebra)
                                    .fitted()
                                    .predictor())));
    return new FitOutcome(
        request,
        new FitOutcome.Data(
            Math.round(Vectors.sum(data.samples().counts())),
            data.sha256(),
            Optional.of(data.samples()),
            test),
        fitted.choice(),
        FittedModel.of(data.schema(), joint.loss(), fitted.predictor())
            .with(ModelCompletion.threshold(request, data.target()), Optional.empty()),
        List.of(fitted.terms(fitted.predictor(), names)),
        test.map(
            rows ->
                method
                    .classThreshold(task, rows)
                    .map(
                        threshold -> scoring.misclassification(fitted.predictor(), rows, threshold))
                    .orElseGet(() -> scoring.error(fitted.predictor(), rows))),
        findings,
        List.copyOf(notices));
  }
}
