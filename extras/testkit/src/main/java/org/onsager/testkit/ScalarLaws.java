package org.onsager.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.Regularizer;

/** The laws that losses and penalties share, over functions drawn from one plugin. */
record ScalarLaws(Function<RandomGenerator, Regularizer> functions) {
  private static final int TRIALS = 1000;
  private static final int SCANS = 30;

  List<Law> all() {
    List<Law> laws = new ArrayList<>();
    laws.add(law("convexity", ValueProperties::isConvex));
    laws.add(law("prox optimality", ProxProperties::isOptimal));
    laws.add(law("firm non-expansiveness", ProxProperties::isFirmlyNonExpansive));
    laws.add(law("prox slope", ProxProperties::slopeMatchesDifferences));
    laws.add(Law.forAll("breakpoints", SCANS, this::ordinary, BreakpointScan::findsNoneUndeclared));
    laws.add(
        Law.forAll(
            "extreme steps and points",
            TRIALS,
            random -> Probe.extreme(functions.apply(random), random),
            ProxProperties::survivesExtremes));
    Regularizer any = functions.apply(new SplittableRandom(0));
    if (any.derivatives().isPresent()) {
      laws.add(law("derivatives", ValueProperties::derivativesMatch));
    }
    if (!any.curvature().equals(Curvature.UNKNOWN)) {
      laws.add(law("curvature bounds", ValueProperties::curvatureIsBounded));
    }
    if (any.conjugate().isPresent()) {
      laws.add(law("conjugate", ValueProperties::meetsFenchelYoung));
    }
    return laws;
  }

  /** A law over ordinary probes. */
  Law law(String name, Consumer<Probe> property) {
    return Law.forAll(name, TRIALS, this::ordinary, property);
  }

  /** The law that the other function, made for each probe, behaves the same. */
  Law rebuilds(Function<Probe, Regularizer> rebuild) {
    return Law.forAll(
        "specification",
        SCANS,
        this::ordinary,
        probe -> {
          Regularizer copy = rebuild.apply(probe);
          Expect.same(
              "the rebuilt value",
              copy.value(probe.point()),
              probe.function().value(probe.point()));
          Expect.same("the rebuilt prox", copy.prox(probe.point(), probe.step()), probe.prox());
        });
  }

  private Probe ordinary(RandomGenerator random) {
    return Probe.ordinary(functions.apply(random), random);
  }
}
