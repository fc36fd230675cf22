package org.onsager.losses;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.survival.RiskSets;
import org.onsager.scorer.expression.Expression;

/** Proportional hazards: minus the log partial likelihood, over the number of rows. */
public final class Cox implements JointLoss {
  private static final String NAME = "cox";
  private static final Parameter<Ties> TIES =
      Parameter.choice("ties", "how events at one time are handled", List.of(Ties.values()))
          .withDefault(Ties.EFRON);

  /** Efron's rule takes a term for every event, each time that the loss is evaluated. */
  private static final double MAX_EFRON_EVENTS = 1e8;

  private final Ties ties;

  /** How events at the same time are handled. */
  public enum Ties {
    /** Each leaves the risk set in part before the next. */
    EFRON,
    /** All face the same risk set. */
    BRESLOW;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The loss with this rule for ties. */
  public Cox(Ties ties) {
    this.ties = ties;
  }

  @Override
  public Responses.Kind response() {
    return Responses.Kind.SURVIVAL;
  }

  @Override
  public boolean isLikelihood() {
    return true;
  }

  @Override
  public Optional<Expression> inverseLink() {
    return Optional.of(Expression.EXP);
  }

  @Override
  public Term on(Responses rows) {
    if (ties == Ties.EFRON
        && Vectors.sum(Vectors.product(rows.counts(), rows.columns()[Responses.EVENT]))
            > MAX_EFRON_EVENTS) {
      throw new InvalidInputException(
          "Efron's rule for ties takes 1e8 events at most. Use cox:ties=breslow.");
    }
    return new Weighted(
        rows, RiskSets.of(rows), ties == Ties.EFRON, Vectors.filled(rows.rows(), 1));
  }

  private record Weighted(Responses rows, RiskSets sets, boolean efron, double[] factors)
      implements Term {
    @Override
    public Point at(double[][] links) {
      return new PartialLikelihood(rows, sets, efron, factors, links[0]);
    }

    @Override
    public Optional<Term> timeWeighted(double[] others) {
      return Optional.of(new Weighted(rows, sets, efron, others));
    }
  }

  @Override
  public boolean takesStarts() {
    return true;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(TIES, ties);
  }

  /** Registers {@code cox}. */
  public static final class Factory extends SimpleProvider<JointLoss> {
    /** Called by the service loader. */
    public Factory() {
      super(
          JointLoss.KIND,
          NAME,
          "Proportional hazards, for times that may be censored",
          (parameters, context) -> new Cox(parameters.get(TIES)),
          TIES);
    }
  }
}
