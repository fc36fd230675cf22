package org.onsager.testkit;

import java.util.List;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Growth;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;

/** The shared scalar laws, and the laws of penalties alone. */
record RegularizerLaws(Regularizer penalty, Context context) {
  List<Law> all() {
    ScalarLaws shared = new ScalarLaws(random -> penalty);
    List<Law> laws = shared.all();
    laws.add(Bulk.law(random -> 0, this::bulkEqualsScalar));
    laws.add(
        Law.forAll(
            "bounded below", 20, random -> random.nextDouble(-1e9, 1e9), this::stopsFalling));
    laws.add(Law.forEach("kink at zero", random -> List.of(-1, 1), this::kinkIsAsDeclared));
    laws.add(Law.forEach("growth", random -> List.of(-1, 1), this::growsAsDeclared));
    if (penalty.pieces().isPresent()) {
      laws.add(shared.law("pieces", this::piecesAreTheFunction));
    }
    if (penalty instanceof BlockRegularizer blocks) {
      laws.addAll(new BlockLaws(blocks).all());
    }
    laws.add(shared.rebuilds(probe -> Expect.rebuilt(Regularizer.KIND, penalty, context)));
    return List.copyOf(laws);
  }

  private void bulkEqualsScalar(Bulk bulk) {
    double[] results = bulk.output();
    double[] slopes = bulk.output();
    penalty.prox(bulk.points(), bulk.steps(), results, slopes);
    bulk.expect("prox", results, j -> penalty.prox(bulk.points()[j], bulk.steps()[j]));
    bulk.expect("slope", slopes, j -> penalty.proxSlope(bulk.points()[j], bulk.steps()[j]));
  }

  private void stopsFalling(double far) {
    double value = penalty.value(far);
    double further = penalty.value(1e3 * far);
    Expect.that(
        further >= value - 1,
        "the value falls from {} to {} a thousand times further out",
        value,
        further);
  }

  /** The proximal map rests at 0 up to the kink's slope, and no further. */
  private void kinkIsAsDeclared(int direction) {
    double kink = penalty.kinkAtZero(direction);
    double edge = direction * Math.min(kink, 1e12);
    double beyond = edge * (1 + 1e-6) + direction * 1e-6;
    Expect.that(
        (kink == 0 || penalty.prox(edge * (1 - 1e-9), 1) == 0)
            && (kink > 1e12 || penalty.prox(beyond, 1) != 0),
        "kinkAtZero is {}, which is not where the proximal map leaves 0",
        kink);
  }

  private void growsAsDeclared(int direction) {
    double far = direction * 1e12;
    Growth found =
        penalty.prox(far, 0) != far
            ? Growth.CONSTRAINT
            : penalty.value(far) <= penalty.value(penalty.prox(0, 0))
                ? Growth.NONE
                : Growth.UNBOUNDED;
    Expect.that(
        penalty.growth(direction) == found,
        "growth is {}, but the penalty behaves as {}",
        penalty.growth(direction),
        found);
    Expect.that(
        !penalty.vanishesAt(found == Growth.CONSTRAINT ? 0 : 1) || found == Growth.NONE,
        "it is said to vanish, but behaves as {}",
        found);
  }

  private void piecesAreTheFunction(Probe probe) {
    PiecewiseQuadratic pieces = penalty.pieces().orElseThrow();
    for (double x : new double[] {probe.point(), probe.prox()}) {
      Expect.same("the pieces' value at " + x, pieces.value(x), penalty.value(x));
    }
  }
}
