package org.onsager.testkit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.linear.Vectors;

/** The laws of a penalty on blocks, beyond those that it has on one coefficient. */
record BlockLaws(BlockRegularizer penalty) {
  private static final double STEP = 1e-6;

  private record Case(double[] point, double[] direction, double step) {
    @Override
    public String toString() {
      return "the block " + Arrays.toString(point) + " with the step " + step;
    }
  }

  List<Law> all() {
    return List.of(
        law("a block of one is the scalar penalty", this::extendsTheScalar),
        law("a block's proximal map is its minimum", this::proxIsLeast),
        law("a block's gradient and Hessian", this::derivativesAreDifferences),
        law("a block's ties", this::tiesAreWhatTheMapHolds));
  }

  /** Entries stay clear of 0, where a penalty may have a kink. */
  private static Law law(String name, Consumer<Case> property) {
    return Law.forAll(
        name,
        60,
        random -> {
          int size = random.nextInt(1, 6);
          return new Case(
              Vectors.of(size, j -> random.nextDouble(0.1, 3) * (random.nextBoolean() ? 1 : -1)),
              Vectors.of(size, j -> random.nextGaussian()),
              Math.exp(random.nextDouble(-3, 1.5)));
        },
        property);
  }

  private void extendsTheScalar(Case at) {
    double[] one = {at.point()[0]};
    Expect.same("the value", penalty.value(one), penalty.value(one[0]));
    Expect.same(
        "the proximal map", penalty.prox(one, at.step())[0], penalty.prox(one[0], at.step()));
  }

  private double cost(Case at, double[] block) {
    double distance = Vectors.norm(Vectors.plus(block, -1, at.point()));
    return at.step() * penalty.value(block) + distance * distance / 2;
  }

  private void proxIsLeast(Case at) {
    double[] found = penalty.prox(at.point(), at.step());
    Expect.that(
        penalty.value(new double[found.length]) <= penalty.value(at.point()),
        "the value is not least at 0");
    for (double[] direction : List.of(at.direction(), at.point(), found)) {
      for (double step : new double[] {-0.1, -1e-4, 1e-4, 0.1}) {
        double[] other = Vectors.plus(found, step, direction);
        Expect.that(
            cost(at, found) <= cost(at, other) + 1e-11,
            "it gives {}, but {} is better",
            Arrays.toString(found),
            Arrays.toString(other));
      }
    }
  }

  private void derivativesAreDifferences(Case at) {
    double[] ahead = Vectors.plus(at.point(), STEP, at.direction());
    double[] behind = Vectors.plus(at.point(), -STEP, at.direction());
    near(
        "gradient", penalty.gradient(at.point()), at, penalty.value(ahead) - penalty.value(behind));
    double[] change = Vectors.plus(penalty.gradient(ahead), -1, penalty.gradient(behind));
    double[][] hessian = penalty.hessian(at.point());
    IntStream.range(0, change.length).forEach(j -> near("Hessian", hessian[j], at, change[j]));
  }

  /** If it is linear between kinks, the map's slope is the mean over each cluster that is not 0. */
  private void tiesAreWhatTheMapHolds(Case at) {
    double[] found = penalty.prox(at.point(), at.step());
    Optional<int[]> declared = penalty.ties(found);
    Expect.that(
        declared.isPresent() == penalty.ties(new double[1]).isPresent(),
        "it declares the ties of some blocks only");
    if (declared.isEmpty()) {
      return;
    }
    int[] ties = declared.get();
    double[] ahead = penalty.prox(Vectors.plus(at.point(), STEP, at.direction()), at.step());
    for (int j : Vectors.support(found)) {
      int[] cluster = Vectors.where(found.length, k -> found[k] != 0 && ties[k] == ties[j]);
      double[] pushes =
          Vectors.of(found.length, k -> Math.signum(found[k] * found[j]) * at.direction()[k]);
      Expect.that(
          Math.abs((ahead[j] - found[j]) / STEP - Vectors.mean(Vectors.select(pushes, cluster)))
              <= 1e-6,
          "the map does not move {} by the clusters {}",
          Arrays.toString(found),
          Arrays.toString(ties));
    }
  }

  private static void near(String what, double[] derivative, Case at, double change) {
    double declared = Vectors.sum(Vectors.product(derivative, at.direction()));
    Expect.that(
        Math.abs(declared - change / (2 * STEP)) <= 1e-6 * (1 + Math.abs(declared)),
        "the {} gives {}, but differences give {}",
        what,
        declared,
        change / (2 * STEP));
  }
}
