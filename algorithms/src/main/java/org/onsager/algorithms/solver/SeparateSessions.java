package org.onsager.algorithms.solver;

import java.util.Arrays;
import java.util.List;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/**
 * Solves a problem that is a sum over its outputs one output at a time, so that each converges on
 * its own scale.
 */
public record SeparateSessions(List<Solver.Session> outputs) implements Solver.Session {
  @Override
  public Solution solve(double lambda) {
    List<Solution> parts = outputs.stream().map(session -> session.solve(lambda)).toList();
    List<Candidate> points = parts.stream().map(Solution::last).toList();
    Solution worst =
        parts.stream().filter(part -> !part.converged()).findFirst().orElse(parts.get(0));
    return new Solution(
        worst.status(),
        new Candidate(
            points.stream().flatMapToDouble(point -> Arrays.stream(point.coefficients())).toArray(),
            points.get(0).duals(),
            points.stream().mapToDouble(Candidate::objective).sum(),
            points.stream().mapToDouble(Candidate::optimality).max().orElseThrow()),
        parts.stream().mapToInt(Solution::iterations).max().orElseThrow(),
        worst.solver());
  }
}
