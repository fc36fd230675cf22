package org.onsager.app.model;

import java.util.Optional;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.model.Baseline;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.SurvivalCurve;

/** What happened in a row and what a model expected, as {@link Evaluation.Level} counts them. */
final class RowOutcomes {
  private final FittedModel model;
  private final Family family;
  private final boolean classifies;
  private final boolean exposures;

  RowOutcomes(FittedModel model) {
    this.model = model;
    this.family = model.family();
    this.classifies = !model.classLabels().isEmpty();
    this.exposures =
        model.criterion().scalar().isPresent() && family.mean().equals(Optional.of(Expression.EXP));
  }

  /**
   * A row's sums for a {@link Breakdown}.
   *
   * @param cells its responses, where a class or an event is the position of its label
   * @param links with the offset
   */
  double[] of(double[] cells, double[] links, double offset, double weight, double count) {
    double[] means = family.means(links);
    double actual = cells[0];
    double expected = means[0];
    double variance = Double.NaN;
    if (model.baseline().isPresent()) {
      Baseline baseline = model.baseline().get();
      SurvivalCurve curve =
          baseline.curves().get(baseline.strata().isPresent() ? (int) cells[Responses.STRATUM] : 0);
      actual = cells[Responses.EVENT] == 0 ? 1 : 0;
      expected =
          Math.exp(curve.logHazard(cells[Responses.TIME]) + links[0])
              - (baseline.start().isPresent()
                  ? Math.exp(curve.logHazard(cells[cells.length - 1]) + links[0])
                  : 0);
      variance = expected;
    } else if (model.thresholds().isPresent()) {
      expected = Vectors.sum(Vectors.of(means.length, k -> k * means[k]));
    } else if (classifies) {
      int predicted = family.classOf(links, model.threshold());
      actual = links.length == 1 ? cells[0] : cells[0] == predicted ? 1 : 0;
      expected = !family.hasProbabilities() ? predicted : means[links.length == 1 ? 0 : predicted];
      variance = family.hasProbabilities() ? expected * (1 - expected) : variance;
    } else if (model.criterion().hasUnitDispersion()
        && !model.criterion().takes(LabelDomain.PROPORTION)) {
      variance = family.variance().applyAsDouble(expected);
    }
    // Where the loss fixes no variance, the residual stands for it.
    variance = Double.isNaN(variance) ? (actual - expected) * (actual - expected) : variance;
    return new double[] {
      count,
      exposures ? weight * Math.exp(offset) : weight,
      weight * actual,
      weight * expected,
      weight * weight / count * variance
    };
  }

  /** Why a model has no such outcomes, as a clause. */
  static Optional<String> obstacle(FittedModel model) {
    return model.fits(Responses.Kind.QUANTITIES)
        ? Optional.of("has several targets")
        : !model.labels().isEmpty() && !model.hasProbabilities()
            ? Optional.of("gives its classes no probabilities")
            : model.fits(Responses.Kind.SURVIVAL) && model.baseline().isEmpty()
                ? Optional.of("has no baseline hazard")
                : Optional.empty();
  }
}
