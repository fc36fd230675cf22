package org.onsager.testkit;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.core.function.Regularizer;

/**
 * Hunts for jumps in the slope of a proximal map. Each cell of a grid is halved towards its rougher
 * side; a smooth stretch soon looks straight, and a jump never does.
 */
final class BreakpointScan {
  private static final int CELLS = 100;
  private static final double MIN_JUMP = 1e-4;
  private static final double RESOLUTION = 1e-10;

  private record Node(double point, double prox, double slope) {}

  private final Regularizer function;
  private final double step;
  private final double scale;

  private BreakpointScan(Probe probe) {
    this.function = probe.function();
    this.step = probe.step();
    this.scale = probe.scale();
  }

  static double[] declared(Probe probe) {
    double[] points = probe.function().breakpoints(probe.step());
    for (int k = 0; k < points.length; k++) {
      Expect.that(
          Double.isFinite(points[k]) && (k == 0 || points[k] >= points[k - 1]),
          "the breakpoints {} are not finite and ascending",
          Arrays.toString(points));
    }
    return points;
  }

  static void findsNoneUndeclared(Probe probe) {
    BreakpointScan scan = new BreakpointScan(probe);
    double[] declared = declared(probe);
    double reach = Math.log(1e3 * (1 + probe.step()) * probe.scale());
    double[] grid =
        DoubleStream.concat(
                IntStream.rangeClosed(0, CELLS)
                    .mapToDouble(k -> Math.sinh(reach * (2.0 * k / CELLS - 1))),
                Arrays.stream(declared)
                    .flatMap(b -> DoubleStream.of(b - scan.margin(b), b + scan.margin(b))))
            .sorted()
            .toArray();
    for (int k = 1; k < grid.length; k++) {
      double low = grid[k - 1];
      double high = grid[k];
      double middle = (low + high) / 2;
      if (Arrays.stream(declared).noneMatch(b -> Math.abs(b - middle) < scan.margin(b))) {
        scan.search(scan.node(low), scan.node(high));
      }
    }
  }

  private double margin(double point) {
    return RESOLUTION * (scale + Math.abs(point));
  }

  private Node node(double point) {
    return new Node(point, function.prox(point, step), function.proxSlope(point, step));
  }

  private void search(Node low, Node high) {
    if (high.point() - low.point() <= margin(low.point())) {
      Expect.that(
          Math.abs(high.slope() - low.slope()) < MIN_JUMP,
          "proxSlope jumps from {} to {} near {}, which is not a declared breakpoint",
          low.slope(),
          high.slope(),
          low.point());
    } else if (roughness(low, high) >= MIN_JUMP) {
      Node middle = node((low.point() + high.point()) / 2);
      if (roughness(low, middle) > roughness(middle, high)) {
        search(low, middle);
      } else {
        search(middle, high);
      }
    }
  }

  /** The chord's term reveals a flat stretch between two ends of equal slope. */
  private static double roughness(Node low, Node high) {
    double chord = (high.prox() - low.prox()) / (high.point() - low.point());
    return Math.abs(high.slope() - low.slope())
        + Math.abs(chord - (low.slope() + high.slope()) / 2);
  }
}
