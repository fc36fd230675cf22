package org.onsager.benchmarks.suite;

import java.util.List;
import java.util.OptionalDouble;
import org.onsager.benchmarks.contest.Entrant;
import org.onsager.benchmarks.data.Inputs;

/**
 * One task, ready to run.
 *
 * @param target how many times faster than the fastest accurate peer Onsager means to be
 */
record Contest(Inputs inputs, Entrant onsager, List<Entrant> peers, OptionalDouble target) {}
