package org.onsager.theory.fixed;

import org.onsager.core.linear.Vectors;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.State;

/** Six coordinates around one state: the signal's {@link MessageCoordinates}, then the output's. */
record StateCoordinates(MessageCoordinates signal, MessageCoordinates output) {
  static final int SIZE = 6;

  /** The first of the output's coordinates. */
  static final int OUTPUT = 3;

  StateCoordinates(Blocks blocks, State origin) {
    this(
        new MessageCoordinates(origin.signal(), blocks.rho()),
        new MessageCoordinates(origin.output(), blocks.outputVariance()));
  }

  State at(double[] coordinates) {
    return new State(signal.at(coordinates, 0), output.at(coordinates, OUTPUT));
  }

  double[] locate(State state) {
    double[] coordinates = new double[SIZE];
    signal.locate(state.signal(), coordinates, 0);
    output.locate(state.output(), coordinates, OUTPUT);
    return coordinates;
  }

  /** The largest entry of a move, with each scale measured against its noise. */
  double significance(double[] move) {
    return Vectors.largest(Vectors.of(SIZE, k -> move[k] / resolution(k)));
  }

  double resolution(int coordinate) {
    return coordinate == 1
        ? signal.resolution()
        : coordinate == OUTPUT + 1 ? output.resolution() : 1;
  }
}
