package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.TermAxis;

/**
 * What keeps the link monotone in one input. From each of its cells to the next, the rise of its
 * curve, plus the least rise that each of its pairs has anywhere, must not be negative. That is a
 * linear constraint for each choice of the pairs' other cells.
 */
final class Rises {
  /**
   * A term with the input: the distance between its cells along the input, and where each of the
   * curve's cells lies among them.
   */
  private record Member(int term, int stride, int cells, double[] positions) {}

  /** One constraint at some tables, with the cell from which each member rises. */
  record Rise(Rises of, int interval, double value, int[] cells) {}

  private final int sign;
  private final List<Term> terms;

  /** The curve comes first. */
  private final List<Member> members = new ArrayList<>();

  Rises(CodedInput input, List<Term> terms) {
    this.sign = input.direction();
    this.terms = terms;
    for (int t = 0; t < terms.size(); t++) {
      int place = terms.get(t).inputs.indexOf(input);
      if (place >= 0) {
        List<TermAxis> axes = terms.get(t).axes();
        TermAxis own = axes.get(place);
        int stride = TermAxis.stride(axes, place);
        members.add(
            new Member(
                t,
                stride,
                own.cells(),
                Vectors.of(
                    input.axis().present(),
                    cell -> {
                      double value = input.axis().at(cell);
                      return own.code(value) + own.fraction(value, own.code(value));
                    })));
      }
    }
  }

  /** For each interval, the constraint that is nearest to failing. */
  List<Rise> at(double[][] tables) {
    int[][] weakest =
        members.stream()
            .map(member -> weakest(member, tables[member.term()]))
            .toArray(int[][]::new);
    List<Rise> rises = new ArrayList<>();
    for (int interval = 0; interval + 1 < members.get(0).positions().length; interval++) {
      int[] cells = new int[members.size()];
      double value = 0;
      for (int m = 0; m < cells.length; m++) {
        Member member = members.get(m);
        cells[m] = weakest[m][(int) member.positions()[interval]];
        value +=
            cells[m] < 0
                ? 0
                : share(member, interval) * rise(member, tables[member.term()], cells[m]);
      }
      rises.add(new Rise(this, interval, value, cells));
    }
    return rises;
  }

  /**
   * For each of a member's cells along the input, the one across the others that rises least; −1
   * for the last.
   */
  private int[] weakest(Member member, double[] table) {
    int[] weakest = new int[member.cells()];
    Arrays.fill(weakest, -1);
    for (int cell = 0; cell < table.length; cell++) {
      int along = cell / member.stride() % member.cells();
      if (along + 1 < member.cells()
          && (weakest[along] < 0
              || rise(member, table, cell) < rise(member, table, weakest[along]))) {
        weakest[along] = cell;
      }
    }
    return weakest;
  }

  private double rise(Member member, double[] table, int cell) {
    return sign * (table[cell + member.stride()] - table[cell]);
  }

  /** A pair's knots are among the curve's, so an interval lies within one of the pair's. */
  private static double share(Member member, int interval) {
    return member.positions()[interval + 1] - member.positions()[interval];
  }

  /** A constraint as a row to multiply the coefficients by. */
  double[] normal(Rise rise, Posterior posterior) {
    double[] normal = new double[posterior.size()];
    for (int m = 0; m < members.size(); m++) {
      Member member = members.get(m);
      Term term = terms.get(member.term());
      if (rise.cells()[m] >= 0) {
        double[] sums = new double[term.matrix.columns()];
        sums[rise.cells()[m]] = -sign * share(member, rise.interval());
        sums[rise.cells()[m] + member.stride()] = -sums[rise.cells()[m]];
        System.arraycopy(
            term.basis.project(sums), 0, normal, posterior.start(term, 0), term.basis.size());
      }
    }
    return normal;
  }

  /**
   * Lifts the curve by whatever a solver's tolerance has left, so that the constraints hold
   * exactly.
   */
  void enforce(double[][] tables) {
    double[] curve = tables[members.get(0).term()];
    double[] old = curve.clone();
    for (Rise rise : at(tables)) {
      int k = rise.interval();
      curve[k + 1] = curve[k] + ((old[k + 1] - old[k]) - sign * Math.min(0, rise.value()));
    }
  }
}
