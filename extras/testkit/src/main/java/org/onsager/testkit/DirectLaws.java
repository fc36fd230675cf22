package org.onsager.testkit;

import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Context;

/** The laws of a filter in closed form. */
record DirectLaws(DirectFilter filter, Context context) {
  /** A residual above 1 amplifies its direction; a stable filter does so only slightly. */
  static final double LARGEST_RESIDUAL = 10;

  private static final int TRIALS = 1000;

  private record Input(double eigenvalue, double lambda) {
    static Input draw(RandomGenerator random) {
      double lambda = Math.pow(10, random.nextDouble(-8, 4));
      return new Input(
          random.nextInt(10) == 0 ? 0 : lambda * Math.pow(10, random.nextDouble(-6, 6)), lambda);
    }
  }

  List<Law> all() {
    return List.of(
        law(
            "residual",
            at -> Expect.same("the residual", residual(at), 1 - at.eigenvalue() * gain(at))),
        law(
            "bounded",
            at ->
                Expect.that(
                    Math.abs(residual(at)) <= LARGEST_RESIDUAL && Double.isFinite(gain(at)),
                    "the residual is {} and the gain {}",
                    residual(at),
                    gain(at))),
        law("tends to the inverse", this::inverts),
        law("scale invariance", this::scales),
        law(
            "specification",
            at ->
                Expect.same(
                    "lambda times the rebuilt gain",
                    at.lambda()
                        * ((DirectFilter) Expect.rebuilt(SpectralFilter.KIND, filter, context))
                            .gain(at.eigenvalue(), at.lambda()),
                    at.lambda() * gain(at))));
  }

  private static Law law(String name, Consumer<Input> property) {
    return Law.forAll(name, TRIALS, Input::draw, property);
  }

  private double gain(Input at) {
    return filter.gain(at.eigenvalue(), at.lambda());
  }

  private double residual(Input at) {
    return filter.residual(at.eigenvalue(), at.lambda());
  }

  private void inverts(Input at) {
    double eigenvalue = 1e12 * at.lambda();
    double product = eigenvalue * filter.gain(eigenvalue, at.lambda());
    Expect.that(
        Math.abs(product - 1) <= 0.01,
        "at the eigenvalue {}, its product with the gain is {}, not near 1",
        eigenvalue,
        product);
  }

  private void scales(Input at) {
    for (double factor : new double[] {0x1p-20, 0x1p20}) {
      Input scaled = new Input(factor * at.eigenvalue(), factor * at.lambda());
      Expect.same(
          "lambda times the gain, with both scaled by " + factor + ",",
          scaled.lambda() * gain(scaled),
          at.lambda() * gain(at));
    }
  }
}
