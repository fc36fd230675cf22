package org.onsager.testkit;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.onsager.core.linear.Vectors;

/** Arrays for a plugin's bulk methods, of any length from 0. A penalty ignores the labels. */
record Bulk(double[] points, double[] steps, double[] labels) {

  private static final int TRIALS = 100;

  /** The law that the property holds and leaves the arrays as they were. */
  static Law law(ToDoubleFunction<RandomGenerator> labels, Consumer<Bulk> property) {
    return Law.forAll(
        "bulk equals scalar",
        TRIALS,
        random -> draw(labels, random),
        bulk -> {
          Bulk copy = new Bulk(bulk.points.clone(), bulk.steps.clone(), bulk.labels.clone());
          property.accept(copy);
          Expect.that(
              Arrays.equals(bulk.points, copy.points)
                  && Arrays.equals(bulk.steps, copy.steps)
                  && Arrays.equals(bulk.labels, copy.labels),
              "a bulk method changed its input");
        });
  }

  private static Bulk draw(ToDoubleFunction<RandomGenerator> labels, RandomGenerator random) {
    int length = random.nextInt(random.nextBoolean() ? 4 : 70);
    return new Bulk(
        Vectors.of(length, i -> Probe.point(random)),
        Vectors.of(length, i -> random.nextInt(8) == 0 ? 0 : random.nextDouble(10)),
        Vectors.of(length, i -> labels.applyAsDouble(random)));
  }

  /** An array to write to, in which an entry that is left out or added to shows. */
  double[] output() {
    return Vectors.filled(points.length, Double.NaN);
  }

  void expect(String what, double[] actual, IntToDoubleFunction scalar) {
    for (int i = 0; i < points.length; i++) {
      Expect.same("entry " + i + " of the bulk " + what, actual[i], scalar.applyAsDouble(i));
    }
  }

  @Override
  public String toString() {
    return "points %s, steps %s, labels %s"
        .formatted(Arrays.toString(points), Arrays.toString(steps), Arrays.toString(labels));
  }
}
