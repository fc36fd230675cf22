package org.onsager.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;

/** The laws of a joint loss, on small tables with unequal weights, counts, ties and strata. */
record JointLossLaws(JointLoss loss, Context context) {
  private static final int ROWS = 12;
  private static final double STEP = 1e-5;

  /** Responses, links and a direction in them, all drawn from one seed. */
  private record Case(long seed, Responses rows, double[][] links, double[][] direction) {
    double[][] moved(double step) {
      return IntStream.range(0, links.length)
          .mapToObj(k -> Vectors.plus(links[k], step, direction[k]))
          .toArray(double[][]::new);
    }

    @Override
    public String toString() {
      return "the table drawn from " + seed;
    }
  }

  List<Law> all() {
    List<Law> laws =
        new ArrayList<>(
            List.of(
                law("slopes", this::slopesAreTheGradient),
                law("curvatures", this::curvaturesAreTheHessian),
                law("convex", this::liesAboveItsTangent),
                law("predictions", this::predictsEachOutput),
                law("rebuilds from its specification", this::rebuilds)));
    if (loss.response() == Responses.Kind.CLASSES || loss.response() == Responses.Kind.SURVIVAL) {
      laws.add(law("a common shift changes nothing", this::ignoresShifts));
    }
    return List.copyOf(laws);
  }

  private Law law(String name, Consumer<Case> property) {
    return Law.forAll(name, 20, random -> draw(random.nextLong()), property);
  }

  private Case draw(long seed) {
    RandomGenerator random = new SplittableRandom(seed);
    IntFunction<double[][]> normal =
        count ->
            Stream.generate(() -> Vectors.of(ROWS, i -> random.nextGaussian()))
                .limit(count)
                .toArray(double[][]::new);
    double[][] columns =
        switch (loss.response()) {
          case QUANTITIES -> normal.apply(3);
          case CLASSES, ORDERED ->
              IntStream.range(0, 3)
                  .mapToObj(k -> Vectors.of(ROWS, i -> i % 3 == k ? 1 : 0))
                  .toArray(double[][]::new);
          case SURVIVAL ->
              new double[][] {
                Vectors.of(ROWS, i -> random.nextInt(1, 5)),
                Vectors.of(ROWS, i -> i == 0 || random.nextInt(4) > 0 ? 1 : 0),
                Vectors.of(ROWS, i -> i % 2)
              };
        };
    double[] weights = Vectors.of(ROWS, i -> random.nextDouble(0.5, 2));
    double[] counts = Vectors.of(ROWS, i -> random.nextInt(1, 3));
    boolean ordered = loss.response() == Responses.Kind.ORDERED;
    int outputs = ordered ? columns.length - 1 : loss.response().outputs(columns.length);
    double[][] links = normal.apply(outputs);
    for (int k = 1; ordered && k < outputs; k++) {
      double[] higher = links[k - 1];
      links[k] = Vectors.of(ROWS, i -> higher[i] - random.nextDouble(0.5, 2));
    }
    if (loss.takesStarts() && random.nextBoolean()) {
      double[] times = columns[Responses.TIME];
      columns = Arrays.copyOf(columns, Responses.START + 1);
      columns[Responses.START] = Vectors.of(ROWS, i -> times[i] - random.nextInt(1, 4));
    }
    return new Case(
        seed,
        new Responses(
            columns,
            Vectors.scaled(1 / Vectors.sum(weights), weights),
            counts,
            Vectors.sum(counts)),
        links,
        normal.apply(outputs));
  }

  private double value(Case at, double[][] links) {
    return weighted(at, loss.on(at.rows()).at(links).errors());
  }

  /** Of the product of two sets of links, over outputs and rows. */
  private static double weighted(Case at, double[][] a, double[][] b) {
    return Vectors.sum(Vectors.of(a.length, k -> weighted(at, Vectors.product(a[k], b[k]))));
  }

  private static double weighted(Case at, double[] values) {
    return Vectors.sum(Vectors.product(at.rows().weights(), values));
  }

  /** The derivative along the case's direction, so far along it. */
  private double slope(Case at, double step) {
    return weighted(at, loss.on(at.rows()).at(at.moved(step)).slopes(), at.direction());
  }

  private static void near(String what, double declared, double difference) {
    Expect.that(
        Math.abs(declared - difference) <= 1e-6 * (1 + Math.abs(difference)),
        "along a direction, {} give {}, but differences give {}",
        what,
        declared,
        difference);
  }

  private void slopesAreTheGradient(Case at) {
    near(
        "the slopes",
        slope(at, 0),
        (value(at, at.moved(STEP)) - value(at, at.moved(-STEP))) / (2 * STEP));
  }

  private void curvaturesAreTheHessian(Case at) {
    JointLoss.Point point = loss.on(at.rows()).at(at.links());
    double[][] direction = at.direction();
    double form = 0;
    double[] coupled = new double[point.coupling(0, direction[0]).length];
    for (int k = 0; k < direction.length; k++) {
      for (int other = 0; other < direction.length; other++) {
        form +=
            weighted(
                at,
                Vectors.product(
                    point.curvatures(k, other), Vectors.product(direction[k], direction[other])));
      }
      coupled = Vectors.plus(coupled, 1, point.coupling(k, direction[k]));
    }
    double square = weighted(at, direction, direction);
    Expect.that(
        Expect.among(form / square, 1e-9, loss.curvature().lower(), loss.curvature().upper()),
        "the curvature {} is outside {}",
        form / square,
        loss.curvature());
    near(
        "the curvatures and the coupling",
        form - Vectors.sum(Vectors.product(coupled, coupled)),
        (slope(at, STEP) - slope(at, -STEP)) / (2 * STEP));
  }

  private void liesAboveItsTangent(Case at) {
    double tangent = value(at, at.links()) + slope(at, 0);
    Expect.that(
        value(at, at.moved(1)) >= tangent - 1e-9,
        "the value {} is below the tangent's {}",
        value(at, at.moved(1)),
        tangent);
  }

  private void predictsEachOutput(Case at) {
    double[] predicted = loss.predict(Vectors.of(at.links().length, k -> at.links()[k][0]));
    Expect.that(
        predicted.length == (loss.response().isClasses() ? at.rows().columns() : at.links()).length
            && Double.isFinite(Vectors.sum(predicted)),
        "the predictions are {}",
        Arrays.toString(predicted));
    if (loss.response().isClasses()) {
      Expect.same("the sum of the probabilities", Vectors.sum(predicted), 1);
    }
  }

  /** So far that exp z overflows, unless the largest link is taken out first. */
  private void ignoresShifts(Case at) {
    double[][] shifted =
        Arrays.stream(at.links())
            .map(links -> Vectors.of(ROWS, i -> links[i] + 800))
            .toArray(double[][]::new);
    Expect.same(
        "the value with 800 added to every link", value(at, shifted), value(at, at.links()));
  }

  private void rebuilds(Case at) {
    JointLossLaws copy = new JointLossLaws(Expect.rebuilt(JointLoss.KIND, loss, context), context);
    Expect.same("the rebuilt loss's value", copy.value(at, at.links()), value(at, at.links()));
  }
}
