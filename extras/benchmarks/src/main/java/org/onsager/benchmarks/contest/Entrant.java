package org.onsager.benchmarks.contest;

import java.util.OptionalInt;
import org.onsager.benchmarks.accuracy.Rule;
import org.onsager.benchmarks.process.Program;
import org.onsager.benchmarks.program.OnsagerProgram;

/**
 * One method of one program, and the rule that judges its answer.
 *
 * @param decade the tolerance to try first, as a power of ten; empty if none is to be searched for
 * @param cap the most seconds that it is worth waiting
 */
public record Entrant(
    String name, Program program, String method, Rule rule, OptionalInt decade, double cap) {
  private static final double USUAL_CAP = 240;

  public static Entrant of(String name, Program program, String method, Rule rule) {
    return new Entrant(name, program, method, rule, OptionalInt.empty(), USUAL_CAP);
  }

  public static Entrant onsager(String method, Rule rule, String... jvmOptions) {
    return of("Onsager", Program.java(OnsagerProgram.class, jvmOptions), method, rule);
  }

  public Entrant searchingFrom(int firstDecade) {
    return new Entrant(name, program, method, rule, OptionalInt.of(firstDecade), cap);
  }

  public Entrant cappedAt(double seconds) {
    return new Entrant(name, program, method, rule, decade, seconds);
  }
}
