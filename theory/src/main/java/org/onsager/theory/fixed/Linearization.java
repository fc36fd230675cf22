package org.onsager.theory.fixed;

import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import org.onsager.core.linear.Vectors;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Reply;
import org.onsager.theory.block.State;

/**
 * The residual of one state-evolution step at a state, in that state's charts, and its Jacobian.
 */
final class Linearization {
  static final int SIZE = 6;
  private static final int OUTPUT = 3;
  private static final double DIFFERENCE = 1e-5;

  private final Blocks blocks;
  private final State state;
  private final Chart signal;
  private final Chart output;
  private final Reply fromSignal;
  private final Reply fromOutput;
  private final double[] residual;
  private double @Nullable [][] jacobian;

  Linearization(Blocks blocks, State state) {
    this.blocks = blocks;
    this.state = state;
    this.signal = new Chart(state.signal(), blocks.rho());
    this.output = new Chart(state.output(), blocks.outputVariance());
    this.fromSignal = blocks.signal().respond(state.signal()).reply();
    this.fromOutput = blocks.output().respond(state.output()).reply();
    this.residual = residual(fromSignal, fromOutput, new double[SIZE]);
  }

  State state() {
    return state;
  }

  /** The residual's length; NaN or infinite if a block overflowed. */
  double size() {
    return Vectors.norm(residual);
  }

  /** The largest entry of a move, with each scale measured against its noise. */
  double significance(double[] move) {
    return Vectors.largest(Vectors.of(SIZE, k -> move[k] / resolution(k)));
  }

  double residualSignificance() {
    return significance(residual);
  }

  private double resolution(int coordinate) {
    return coordinate == 1
        ? signal.resolution()
        : coordinate == OUTPUT + 1 ? output.resolution() : 1;
  }

  State moved(double[] move) {
    return new State(signal.at(move, 0), output.at(move, OUTPUT));
  }

  /**
   * An implicit Euler step of the damped iteration: Newton's step when the time step is infinite.
   */
  double[] step(double timeStep) {
    double[][] columns = jacobian();
    double[][] rows = new double[SIZE][SIZE + 1];
    for (int i = 0; i < SIZE; i++) {
      for (int j = 0; j < SIZE; j++) {
        rows[i][j] = (i == j ? 1 / timeStep : 0) - columns[j][i];
      }
      rows[i][SIZE] = residual[i];
    }
    return eliminate(rows);
  }

  /** Far from the fixed point one entry can dwarf the others, so each is compressed. */
  private double[] residual(Reply signalReply, Reply outputReply, double[] at) {
    State next = blocks.next(signalReply, outputReply);
    double[] image = new double[SIZE];
    signal.locate(next.signal(), image, 0);
    output.locate(next.output(), image, OUTPUT);
    return Vectors.of(SIZE, k -> 2 * Chart.asinh((image[k] - at[k]) / 2));
  }

  /** A coordinate belongs to one side, so the other side's reply is reused. */
  private double[][] jacobian() {
    if (jacobian == null) {
      jacobian = new double[SIZE][];
      for (int j = 0; j < SIZE; j++) {
        double[] move = new double[SIZE];
        move[j] = DIFFERENCE * resolution(j);
        double[] shifted =
            j < OUTPUT
                ? residual(blocks.signal().respond(signal.at(move, 0)).reply(), fromOutput, move)
                : residual(
                    fromSignal, blocks.output().respond(output.at(move, OUTPUT)).reply(), move);
        jacobian[j] = Vectors.scaled(1 / move[j], Vectors.plus(shifted, -1, residual));
      }
    }
    return jacobian;
  }

  /** Gauss–Jordan elimination with partial pivoting; a singular system gives NaN. */
  private static double[] eliminate(double[][] rows) {
    for (int column = 0; column < SIZE; column++) {
      for (int i = column + 1; i < SIZE; i++) {
        if (Math.abs(rows[i][column]) > Math.abs(rows[column][column])) {
          Collections.swap(Arrays.asList(rows), i, column);
        }
      }
      for (int i = 0; i < SIZE; i++) {
        if (i != column) {
          rows[i] = Vectors.plus(rows[i], -rows[i][column] / rows[column][column], rows[column]);
        }
      }
    }
    return Vectors.of(SIZE, i -> rows[i][SIZE] / rows[i][i]);
  }
}
