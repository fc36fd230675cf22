package org.onsager.algorithms.spectral;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.filter.Training;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/** Rows whose predictions are formed at every stage, which suits any loss and any metric. */
public final class RowDataset implements Dataset {
  private final Features features;
  private final Targets targets;
  private final boolean centred;
  private final @Nullable KrylovSpaces spaces;
  private final Optional<RowObjective.Sampling> sampling;
  private final RowObjective whole;

  /**
   * All splits share the features.
   *
   * @param centred whether the features are centred on all rows, and so must be on each split's
   */
  public RowDataset(Features features, Targets targets, boolean centred, LinearAlgebra algebra) {
    this(features, targets, centred, OptionalLong.empty(), algebra);
  }

  /**
   * The same, for any filter.
   *
   * @param seed present if the filter is stochastic, and so needs single rows
   */
  public RowDataset(
      Features features,
      Targets targets,
      boolean centred,
      OptionalLong seed,
      LinearAlgebra algebra) {
    this.sampling =
        seed.isPresent()
            ? Optional.of(new RowObjective.Sampling(features.byRows(), seed.getAsLong()))
            : Optional.empty();
    this.features = features;
    this.targets = targets;
    this.centred = centred;
    this.spaces =
        seed.isEmpty()
                && features instanceof KernelFeatures kernel
                && targets.loss().curvature().isConstant()
            ? new KrylovSpaces(kernel, algebra)
            : null;
    this.whole =
        new RowObjective(features, targets, targets.weights(), false, shortcut(1), sampling);
  }

  private RowObjective.Shortcut shortcut(int splits) {
    return (weights, slopes) ->
        Optional.ofNullable(spaces).map(all -> all.open(weights, slopes, splits));
  }

  @Override
  public Objective whole() {
    return whole;
  }

  @Override
  public Risk trainingError(double[] coefficients) {
    return targets.scorer().score(whole.links(coefficients), targets.labels(), targets.weights());
  }

  @Override
  public double[] eigenvalues() {
    return features.eigenvalues(targets.weights());
  }

  @Override
  public Validation split(Splits splits) {
    List<RowObjective> objectives =
        IntStream.range(0, splits.count())
            .mapToObj(
                split ->
                    new RowObjective(
                        features,
                        targets,
                        splits.trainingWeights(split, targets.weights()),
                        centred,
                        shortcut(splits.count()),
                        sampling))
            .toList();
    double[] heldOutWeights = splits.heldOutWeights(targets.weights());
    Scorer scorer = targets.scorer();
    Function<double[], Risk> heldOutScore =
        scorer.on(
            targets.labels(),
            heldOutWeights,
            Vectors.filled(heldOutWeights.length, 1),
            splits.groups());
    return new Validation(
        objectives,
        coefficients -> {
          double[][] links = new double[splits.count()][];
          Arrays.setAll(links, split -> objectives.get(split).links(coefficients.get(split)));
          double training =
              Vectors.mean(
                  Vectors.of(
                      links.length,
                      split ->
                          scorer
                              .score(
                                  links[split], targets.labels(), objectives.get(split).weights())
                              .value()));
          double[] heldOut =
              Vectors.of(heldOutWeights.length, i -> links[Math.max(0, splits.heldOutIn()[i])][i]);
          return new Scored(
              new Training.Errors(
                  new Risk(scorer.metric(), training, OptionalDouble.empty()),
                  Optional.of(heldOutScore.apply(heldOut))),
              () -> heldOut);
        });
  }
}
