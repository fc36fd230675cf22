package org.onsager.algorithms.passing;

import java.util.Optional;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;

/** The half of GVAMP that belongs to z = A x, as the linear block meets it. */
interface Output {
  /** The side to denoise and to safeguard, if there is one. */
  Optional<Side> side();

  /** P₂. */
  double replyPrecision();

  /** k₂, as the linear block has prepared it. */
  double[] preparedField();

  /** The slopes of the loss, which matter only where it has a kink. */
  double[] duals();

  /** A quadratic loss always gives the same reply, so there is nothing to iterate. This is VAMP. */
  record Constant(double replyPrecision, double[] preparedField) implements Output {
    /** The reply's field is −g′ at A x = 0. */
    static Constant of(Problem problem, LinearBlock block) {
      Loss.Derivatives derivatives = problem.loss().derivatives().orElseThrow();
      double[] field =
          Vectors.of(
              problem.rows(), i -> -derivatives.first(problem.offsets()[i], problem.labels()[i]));
      return new Constant(problem.loss().curvature().lower(), block.prepare(field));
    }

    @Override
    public Optional<Side> side() {
      return Optional.empty();
    }

    @Override
    public double[] duals() {
      return new double[0];
    }
  }

  /** Any other loss replies through its proximal map. */
  record Denoised(Side denoised, LinearBlock block) implements Output {
    @Override
    public Optional<Side> side() {
      return Optional.of(denoised);
    }

    @Override
    public double replyPrecision() {
      return denoised.replyPrecision();
    }

    @Override
    public double[] preparedField() {
      return block.prepare(denoised.replyField());
    }

    @Override
    public double[] duals() {
      return denoised.state().dual();
    }
  }
}
