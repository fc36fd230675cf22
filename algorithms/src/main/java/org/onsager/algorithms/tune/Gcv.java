package org.onsager.algorithms.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

/** Generalised cross-validation: leave-one-out with every row given the mean leverage. */
public final class Gcv implements Tuner {
  private static final String NAME = "gcv";

  /** The tuner that {@code gcv} names. */
  public Gcv() {}

  @Override
  public Supplier<Assessment> open(LambdaPath path) {
    OneStepRisks.require(path, this);
    List<Optional<Risk>> risks = new ArrayList<>();
    return () -> {
      while (risks.size() < path.size()) {
        risks.add(
            path.influence(risks.size())
                .map(influence -> path.score(influence, leftOut(influence, path.counts()))));
      }
      return new Assessment(this, List.copyOf(risks), "");
    };
  }

  /** The reach is the mean leverage over the mean curvature, since a row's own may be zero. */
  private static double[] leftOut(Influence influence, double[] counts) {
    double[] shares = Vectors.scaled(1 / Vectors.sum(counts), counts);
    double leverage =
        Vectors.sum(Vectors.of(shares.length, i -> shares[i] * influence.leverage(i)));
    double reach =
        leverage == 0 ? 0 : leverage / Vectors.sum(Vectors.product(shares, influence.curvatures()));
    return Vectors.plus(influence.links(), reach / (1 - leverage), influence.slopes());
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code gcv}. */
  public static final class Factory extends SimpleProvider<Tuner> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Tuner.KIND,
          NAME,
          "Generalised cross-validation: leave-one-out with the mean leverage",
          Gcv::new);
    }
  }
}
