package org.onsager.algorithms.passing;

import java.util.random.RandomGenerator;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Scales;

/**
 * The first messages. Fields start at random, since zero fields would give the lasso a mean slope
 * of 0.
 */
interface Start {
  /** A field and its precision. */
  record Message(double[] field, double precision) {}

  Message signal(double lambda, RandomGenerator random);

  Message output(double lambda, RandomGenerator random);

  /** How near a mean slope may come to 0 or 1. */
  double leastSlope();

  /** Precisions 1 and fields from N(0, 1 + λ²), as in state evolution. */
  record Plain(Problem problem) implements Start {
    @Override
    public Message signal(double lambda, RandomGenerator random) {
      return draw(problem.columns(), lambda, random);
    }

    @Override
    public Message output(double lambda, RandomGenerator random) {
      return draw(problem.rows(), lambda, random);
    }

    private static Message draw(int size, double lambda, RandomGenerator random) {
      return new Message(Vectors.scaled(Math.hypot(1, lambda), Vectors.gaussian(size, random)), 1);
    }

    @Override
    public double leastSlope() {
      return 1e-9;
    }
  }

  /** The messages that give an optimum at these precisions, slightly disturbed. */
  record Near(
      Problem problem, Candidate optimum, double toSignal, double toOutput, LinearAlgebra algebra)
      implements Start {
    private static final double DISTURBANCE = 1e-3;

    @Override
    public Message signal(double lambda, RandomGenerator random) {
      return disturbed(
          optimum.coefficients(),
          Vectors.scaled(-1, problem.gradient(optimum.duals(), algebra)),
          toSignal,
          random);
    }

    @Override
    public Message output(double lambda, RandomGenerator random) {
      return disturbed(
          problem.predictions(optimum.coefficients(), algebra), optimum.duals(), toOutput, random);
    }

    /** The disturbance is small beside the slopes, so that few points cross a kink. */
    private static Message disturbed(
        double[] estimate, double[] slopes, double precision, RandomGenerator random) {
      double size = DISTURBANCE * Vectors.norm(slopes) / Math.sqrt(slopes.length);
      double[] field = Vectors.plus(slopes, precision, estimate);
      return new Message(
          Vectors.plus(
              field, size + 1e-6 * Vectors.largest(field), Vectors.gaussian(field.length, random)),
          precision);
    }

    @Override
    public double leastSlope() {
      return 0;
    }
  }

  /** In the problem's own units, and around its starting point. */
  record Natural(Problem problem, Scales scales, double[] units, double meanEigenvalue)
      implements Start {
    /** The signal's precision and the output's. */
    double[] precisions() {
      return new double[] {scales.curvature() * meanEigenvalue, scales.curvature()};
    }

    @Override
    public Message signal(double lambda, RandomGenerator random) {
      double precision = precisions()[0];
      double predictionNorm = scales.prediction() * Math.sqrt(Vectors.sum(problem.weights()));
      double spread = precision * predictionNorm / Math.sqrt(meanEigenvalue * units.length);
      double[] field = new double[units.length];
      double deviation = 0;
      for (int j = 0; j < field.length; j++) {
        if (j == 0 || units[j] != units[j - 1]) {
          double root = Math.sqrt(units[j]);
          deviation = Math.hypot(spread, Math.min(10 * spread, lambda / root)) / root;
        }
        field[j] = precision * problem.start()[j] + deviation * random.nextGaussian();
      }
      return new Message(field, precision);
    }

    @Override
    public Message output(double lambda, RandomGenerator random) {
      double precision = precisions()[1];
      return new Message(
          Vectors.of(
              problem.rows(),
              i -> precision * (scales.centre() + scales.prediction() * random.nextGaussian())),
          precision);
    }

    @Override
    public double leastSlope() {
      return 1e-5;
    }
  }
}
