package org.onsager.app.read;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.scorer.model.Classes;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Schema;

/**
 * A table as a loss takes it, with the schema by which other files are read alike. Every way of
 * fitting starts here.
 *
 * @param samples the rows to fit
 * @param outputs how the responses are named and coded
 * @param truth the same rows with their noiseless responses as labels
 */
public record TrainingData(
    Schema schema,
    Samples samples,
    Optional<Samples> truth,
    Target target,
    Outputs outputs,
    Optional<String> sha256) {
  /**
   * The responses, and the way to read them alike in a test file.
   *
   * @param names the classes or the targets, if there are several
   * @param kind that of a joint loss
   * @param strata those of survival times, if there are any
   * @param start the column after whose times rows are at risk
   */
  public record Outputs(
      List<String> names,
      List<Coding> codings,
      Optional<Responses.Kind> kind,
      Optional<Feature.Category> strata,
      Optional<String> start) {
    private Outputs(List<String> names, Coding coding) {
      this(names, List.of(coding), Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** Those of a joint loss for classes, in order; else none. */
    public List<String> classes() {
      return kind.filter(Responses.Kind::isClasses).isPresent()
          ? codings.get(0).target().names()
          : List.of();
    }

    /** Coded columns as the loss takes them. */
    double[][] responses(double[][] coded) {
      return kind.map(
              joint -> JointTarget.responses(joint, coded, classes().size(), strata.isPresent()))
          .orElse(coded);
    }

    /** The column of a survival response's events. */
    public String event() {
      return codings.get(Responses.EVENT).target().name();
    }
  }

  /**
   * Encodes a table for a penalised fit.
   *
   * @param unpenalized as in {@link Inputs#encode}
   */
  public static TrainingData of(
      Table table, Loss loss, Predicate<String> unpenalized, boolean intercept) {
    return of(
        table,
        loss,
        table.target().classes(loss),
        table.target().labels(loss),
        table.inputs().encode(unpenalized, intercept));
  }

  /**
   * Encodes a table for a filter. Every level has an indicator, and two words become −1 and +1
   * under a regression loss too.
   */
  public static TrainingData forFilter(Table table, Loss loss) {
    Target target = table.target();
    if (target.isTwoWords() && loss.hasIdentityLink()) {
      return of(
          table,
          loss,
          Optional.of(target.twoClasses()),
          target.signs(),
          table.inputs().encode(name -> false, false));
    }
    return of(table, loss, name -> false, false);
  }

  private static TrainingData of(
      Table table, Loss loss, Optional<Classes> classes, double[] labels, Inputs.Encoded inputs) {
    Function<double[], Samples> labelled =
        values ->
            new Samples(inputs.matrix(), values, table.weights(), table.offsets(), table.counts())
                .withEncoder(inputs.encoder());
    return new TrainingData(
        new Schema(inputs.layout(), table.target().name(), classes),
        labelled.apply(labels),
        table.truth().map(labelled),
        table.target(),
        new Outputs(
            List.of(),
            classes
                .map(
                    pair ->
                        new Coding(
                            table.target(),
                            table.target().signOf(),
                            "the classes are " + pair.negative() + " and " + pair.positive()))
                .orElseGet(() -> Coding.within(table.target(), loss))),
        table.sha256());
  }

  /** Each row's class, or event, if there are such under this scalar or joint loss. */
  public Optional<double[]> classes(Criterion criterion) {
    return schema.classes().map(pair -> samples.labels()).or(() -> criterion.classes(samples));
  }

  /** The same data with other samples, and no noiseless responses. */
  public TrainingData with(Samples other) {
    return new TrainingData(schema, other, Optional.empty(), target, outputs, sha256);
  }

  /** The same rows, each labelled by the position of its class in this target. */
  public TrainingData byClass(Target all, List<String> classes) {
    Coding coding = Coding.classes(all, classes);
    return new TrainingData(
        new Schema(schema.layout(), schema.target(), Optional.empty()),
        samples.withLabels(all.coded(coding)),
        truth,
        all,
        new Outputs(classes, coding),
        sha256);
  }

  /** Of rows {@link #byClass}, those of one class against the rest. */
  public TrainingData against(int index) {
    Target one = target.against(index);
    return new TrainingData(
        new Schema(schema.layout(), schema.target(), Optional.of(one.twoClasses())),
        samples.withLabels(one.signs()),
        truth,
        one,
        new Outputs(List.of(), outputs.codings().get(0)),
        sha256);
  }
}
