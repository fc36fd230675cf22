package org.onsager.app.read;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.Loss;
import org.onsager.scorer.model.Classes;
import org.onsager.scorer.model.Schema;

/**
 * A table as a loss takes it, with the schema by which other files are read alike. Every way of
 * fitting starts here.
 *
 * @param samples the rows to fit
 * @param truth the same rows with their noiseless responses as labels
 */
public record TrainingData(
    Schema schema,
    Samples samples,
    Optional<Samples> truth,
    Target target,
    Optional<String> sha256) {

  /**
   * Encodes a table for a penalised fit.
   *
   * @param unpenalized as in {@link Inputs#encode}
   */
  public static TrainingData of(
      Table table, Loss loss, Predicate<String> unpenalized, boolean intercept) {
    return of(
        table,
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
          Optional.of(target.twoClasses()),
          target.signs(),
          table.inputs().encode(name -> false, false));
    }
    return of(table, loss, name -> false, false);
  }

  private static TrainingData of(
      Table table, Optional<Classes> classes, double[] labels, Inputs.Encoded inputs) {
    Function<double[], Samples> labelled =
        values ->
            new Samples(inputs.matrix(), values, table.weights(), table.offsets(), table.counts())
                .withEncoder(inputs.encoder());
    return new TrainingData(
        new Schema(inputs.layout(), table.target().name(), classes),
        labelled.apply(labels),
        table.truth().map(labelled),
        table.target(),
        table.sha256());
  }

  /** Each row's class, or event, if there are such under this scalar or joint loss. */
  public Optional<double[]> classes(Criterion criterion) {
    return schema.classes().map(pair -> samples.labels()).or(() -> criterion.classes(samples));
  }

  /** The same rows, labelled by another two-valued target. */
  public TrainingData withClasses(Target other) {
    return new TrainingData(
        new Schema(schema.layout(), schema.target(), Optional.of(other.twoClasses())),
        new Samples(
                samples.features(),
                other.signs(),
                samples.weights(),
                samples.offsets(),
                samples.counts())
            .withEncoder(samples.encoder()),
        truth,
        other,
        sha256);
  }
}
