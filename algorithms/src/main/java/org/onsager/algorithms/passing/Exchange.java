package org.onsager.algorithms.passing;

import java.util.List;
import java.util.stream.Stream;
import org.onsager.core.solver.Problem;

/** The messages of one solve, and their round through the proximal maps and the linear block. */
final class Exchange {
  private final Problem problem;
  private final LinearBlock block;
  private final Side signal;
  private final Output output;
  private final double signalScale;
  private final double predictionNorm;
  private double[] linearSignal = new double[0];
  private double[] linearOutput = new double[0];

  Exchange(
      Problem problem,
      LinearBlock block,
      Side signal,
      Output output,
      double meanEigenvalue,
      double predictionNorm) {
    this.problem = problem;
    this.block = block;
    this.signal = signal;
    this.output = output;
    this.signalScale = Math.sqrt(meanEigenvalue);
    this.predictionNorm = predictionNorm;
  }

  /** The signal's side, then the output's if it has one. */
  List<Side> sides() {
    return Stream.concat(Stream.of(signal), output.side().stream()).toList();
  }

  double[] estimate() {
    return signal.estimate();
  }

  double[] duals() {
    return output.duals();
  }

  /** Has every block answer, and returns their disagreement relative to the predictions. */
  double consult() {
    signal.denoise();
    output.side().ifPresent(Side::denoise);
    LinearBlock.Estimate linear =
        block.solve(
            signal.replyPrecision(),
            signal.replyField(),
            output.replyPrecision(),
            output.preparedField());
    linearSignal = linear.signal();
    double disagreement = signalScale * signal.distance(linearSignal);
    if (output.side().isPresent()) {
      linearOutput = linear.output().get();
      disagreement += output.side().get().distance(linearOutput);
    }
    return disagreement / predictionNorm;
  }

  /**
   * Passes the linear block's answer on, with the precisions 1/χ − Q₂ and 1/χ − P₂. Each is a ratio
   * of positive sums, so that neither cancels.
   */
  void advance() {
    double signalPrecision = signal.replyPrecision();
    double outputPrecision = output.replyPrecision();
    double[] eigenvalues = block.eigenvalues();
    double resolvent = 0;
    double weighted = 0;
    for (double eigenvalue : eigenvalues) {
      double inverse = 1 / (signalPrecision + outputPrecision * eigenvalue);
      resolvent += inverse;
      weighted += eigenvalue * inverse;
    }
    signal.receive(
        linearSignal,
        outputPrecision
            * weighted
            / (resolvent + (problem.columns() - eigenvalues.length) / signalPrecision));
    double toOutput =
        (signalPrecision * resolvent + (problem.rows() - eigenvalues.length)) / weighted;
    output.side().ifPresent(side -> side.receive(linearOutput, toOutput));
  }
}
