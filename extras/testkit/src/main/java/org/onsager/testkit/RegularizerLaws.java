package org.onsager.testkit;

import java.util.List;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;

/** The shared scalar laws, and the laws of penalties alone. */
record RegularizerLaws(Regularizer penalty, Context context) {
  List<Law> all() {
    ScalarLaws shared = new ScalarLaws(random -> new Scalar.OfPenalty(penalty));
    List<Law> laws = shared.all();
    laws.add(Bulk.law(random -> 0, this::bulkEqualsScalar));
    laws.add(
        Law.forAll(
            "bounded below", 20, random -> random.nextDouble(-1e9, 1e9), this::stopsFalling));
    if (penalty.pieces().isPresent()) {
      laws.add(shared.law("pieces", this::piecesAreTheFunction));
    }
    laws.add(
        shared.rebuilds(
            f -> new Scalar.OfPenalty(Expect.rebuilt(Regularizer.KIND, penalty, context))));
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

  private void piecesAreTheFunction(Probe probe) {
    PiecewiseQuadratic pieces = penalty.pieces().orElseThrow();
    for (double x : new double[] {probe.point(), probe.prox()}) {
      Expect.same("the pieces' value at " + x, pieces.value(x), penalty.value(x));
    }
  }
}
