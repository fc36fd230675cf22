package org.onsager.theory.fixed;

import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import org.onsager.core.linear.Vectors;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Reply;
import org.onsager.theory.block.State;

/**
 * The residual of one state-evolution step at a state, in that state's coordinates, and its
 * Jacobian.
 */
final class Linearization {
  private static final int SIZE = StateCoordinates.SIZE;
  private static final double DIFFERENCE = 1e-5;

  private final Blocks blocks;
  private final State state;
  private final StateCoordinates local;
  private final Reply fromSignal;
  private final Reply fromOutput;
  private final double[] residual;
  private double @Nullable [][] jacobian;

  Linearization(Blocks blocks, State state) {
    this.blocks = blocks;
    this.state = state;
    this.local = new StateCoordinates(blocks, state);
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
    return local.significance(move);
  }

  double residualSignificance() {
    return significance(residual);
  }

  State moved(double[] move) {
    return local.at(move);
  }

  /**
   * An implicit Euler step of the damped iteration: Newton's step when the time step is infinite.
   */
  double[] step(double timeStep) {
    return step(timeStep, residual);
  }

  /** The step that another residual would call for. */
  double[] step(double timeStep, double[] push) {
    double[][] columns = jacobian();
    double[][] rows = new double[SIZE][SIZE + 1];
    for (int i = 0; i < SIZE; i++) {
      for (int j = 0; j < SIZE; j++) {
        rows[i][j] = (i == j ? 1 / timeStep : 0) - columns[j][i];
      }
      rows[i][SIZE] = push[i];
    }
    return eliminate(rows);
  }

  /** Far from the fixed point one entry can dwarf the others, so each is compressed. */
  private double[] residual(Reply signalReply, Reply outputReply, double[] at) {
    double[] image = local.locate(blocks.next(signalReply, outputReply));
    return Vectors.of(SIZE, k -> 2 * MessageCoordinates.asinh((image[k] - at[k]) / 2));
  }

  /** A coordinate belongs to one side, so the other side's reply is reused. */
  private double[][] jacobian() {
    if (jacobian == null) {
      jacobian = new double[SIZE][];
      for (int j = 0; j < SIZE; j++) {
        double[] move = new double[SIZE];
        move[j] = DIFFERENCE * local.resolution(j);
        State near = local.at(move);
        double[] shifted =
            j < StateCoordinates.OUTPUT
                ? residual(blocks.signal().respond(near.signal()).reply(), fromOutput, move)
                : residual(fromSignal, blocks.output().respond(near.output()).reply(), move);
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
