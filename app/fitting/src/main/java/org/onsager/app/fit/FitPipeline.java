package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.inference.NestedRisk;
import org.onsager.algorithms.risk.Portions;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.read.TestData;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/**
 * The stages of every fit, whatever its loss and wherever its rows are: read, choose the criterion,
 * encode, fit, examine, and complete the model.
 */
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
            : request.has(Options.ADDITIVE)
                ? new AdditiveMethod(request, wiring)
                : new PenalizedMethod(request, wiring);
    this.algebra = wiring.context().algebra();
    this.wiring = wiring;
  }

  /** Reads the data and fits them. */
  public static FitOutcome run(FitRequest request, Wiring wiring) {
    return new FitPipeline(request, wiring).run();
  }

  private FitOutcome run() {
    request.criterion().ifPresent(given -> request.find(Options.METRIC).ifPresent(given::require));
    List<Message> notices = new ArrayList<>();
    TrainingRows rows =
        request.source() instanceof Source.Distributed source
            ? new DistributedRows(
                request, (OptimumMethod) method, source.table(), wiring.context(), notices::add)
            : new LocalRows(
                request, method, (Source.Local) request.source(), algebra, notices::add);
    Criterion criterion = rows.criterion();
    criterion
        .scalar()
        .ifPresent(loss -> request.requireClassesForPositive(loss, method.classifies(loss)));
    ModelCompletion.check(request, criterion);
    FitMethod.Task task =
        new FitMethod.Task(
            rows.encode(criterion),
            criterion,
            request.find(Options.METRIC).orElse(criterion.metric()),
            Optional.empty());
    criterion.require(task.metric());
    return criterion instanceof Criterion.AgainstRest each
        ? new ModelCompletion(algebra)
            .ofClasses(OneVersusRest.fit(task, each, part -> fit(part, new ArrayList<>()), notices))
        : fit(task, notices);
  }

  /** Fits one model, and adds to the notices. */
  private FitOutcome fit(FitMethod.Task given, List<Message> notices) {
    List<String> names = given.rows().layout().names();
    Optional<LocalRows.InMemory> local = given.rows().inMemory();
    Optional<Cautions> cautions =
        local.flatMap(
            rows ->
                given
                    .criterion()
                    .scalar()
                    .map(loss -> new Cautions(request, rows.data().samples(), loss, algebra)));
    Optional<Message> offset = cautions.flatMap(Cautions::aboutOffset);
    GroupingSearch.Result<NuisanceFit> found;
    try {
      found = solve(given);
    } catch (InvalidColumnException e) {
      throw e.named(names);
    } catch (NoAnswerException e) {
      throw offset
          .map(hint -> new NoAnswerException(e.getMessage() + " " + hint.text(wiring.style())))
          .orElse(e);
    }
    FitMethod.Task task = given.with(found.used());
    Criterion criterion = found.fit().criterion();
    FitMethod.Fitted fitted = found.fit().fitted();
    notices.addAll(found.fit().notices());
    offset.ifPresent(notices::add);
    found.notice().ifPresent(notices::add);
    local
        .filter(rows -> found.used().isEmpty() && found.overruled().isEmpty())
        .flatMap(rows -> Spells.notice(rows.data()))
        .ifPresent(notices::add);
    cautions.ifPresent(each -> notices.addAll(each.about(fitted)));
    local
        .filter(rows -> found.used().isEmpty())
        .flatMap(rows -> Cautions.weightsLikeCounts(request, task, fitted))
        .ifPresent(notices::add);
    fitted.constantColumnsNotice(names).ifPresent(notices::add);
    Findings findings =
        fitted
            .examine()
            .apply(notices::add)
            .withRows(found)
            .withHazards(HazardTests.of(task, fitted, algebra))
            .withAdditive(() -> AdditivePointer.of(task, criterion, fitted, algebra))
            .withNested(request.find(Options.NESTED).map(count -> nested(task, criterion, count)));
    HazardTests.notice(findings.hazards()).ifPresent(notices::add);
    FitOutcome outcome =
        new FitOutcome(
            request,
            new FitOutcome.Data(
                fitted.rows(),
                local.flatMap(rows -> rows.data().sha256()),
                task.rows().readings(),
                local.map(rows -> rows.data().samples()),
                task.test().map(TestData::samples)),
            fitted.choice(),
            new FittedModel(
                task.rows().schema(fitted.means()),
                criterion,
                fitted.predictors(),
                local.map(rows -> rows.data().outputs().names()).orElse(List.of()),
                Optional.empty()),
            fitted.predictors().stream().map(output -> fitted.terms(output, names)).toList(),
            Optional.empty(),
            findings,
            List.copyOf(notices));
    return local.isEmpty()
        ? outcome
        : new ModelCompletion(algebra).of(outcome, task, method.testError(task, fitted));
  }

  /** With rows held out as new ones would come. */
  private GroupingSearch.Result<NuisanceFit> solve(FitMethod.Task task) {
    return task.rows()
        .inMemory()
        .map(
            rows ->
                new GroupingSearch(
                        request.roles(), rows.table(), rows.data(), task.criterion(), algebra)
                    .fit(
                        method.heedsFoundFolds(),
                        groups -> NuisanceFit.of(method, task.with(groups), algebra),
                        tried ->
                            tried
                                .criterion()
                                .slopes(
                                    tried.fitted().links(rows.data().samples(), algebra),
                                    rows.data().samples())))
        .orElseGet(
            () ->
                new GroupingSearch.Result<>(
                    NuisanceFit.of(method, task, algebra), Optional.empty(), Optional.empty()));
  }

  /** The risk, under the final fit's criterion, of all that led to it. */
  private Risk nested(FitMethod.Task task, Criterion criterion, int count) {
    Samples rows = task.data().samples();
    long seed = request.control().seed() + 1;
    NestedRisk risk =
        new NestedRisk(
            rows,
            criterion,
            task.metric(),
            task.data().classes(criterion),
            request.classWeights() != ClassWeights.NONE && !request.has(Options.MULTICLASS),
            algebra);
    Portions folds;
    try {
      folds =
          risk.deal(
              task.groups()
                  .map(groups -> groups.folds(rows, count, seed))
                  .orElseGet(() -> new Resampling.Folds(count)),
              seed);
    } catch (InvalidInputException e) {
      throw e.within("For the outer folds of ", Options.NESTED, ": ");
    }
    return risk.measure(
        folds,
        (fold, training) -> {
          String place = "Without outer fold " + (fold + 1);
          try {
            return NuisanceFit.of(
                    method, task.on(task.data().with(training), Optional.empty()), algebra)
                .fitted()
                .predictors();
          } catch (InvalidColumnException e) {
            throw e.named(task.rows().layout().names());
          } catch (InvalidInputException e) {
            throw e.within(place, " of ", Options.NESTED, ": ");
          } catch (NoAnswerException e) {
            throw NoAnswerException.of(
                "%s of the nested risk: %s", place, String.valueOf(e.getMessage()));
          }
        });
  }
}
