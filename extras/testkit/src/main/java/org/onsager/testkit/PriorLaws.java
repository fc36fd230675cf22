package org.onsager.testkit;

import java.util.List;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Prior;

/** The laws of a prior: the theory integrates over what the simulation draws. */
record PriorLaws(Prior prior, Context context) {
  List<Law> all() {
    return List.of(
        Law.forAll("draws follow the components", 1, Seeded::draw, this::drawsFollowComponents),
        Law.forAll("second moment", 1, Seeded::draw, unused -> hasItsSecondMoment()),
        Law.forAll("repeatable", 3, Seeded::draw, seed -> expectSameDraws(prior, seed)),
        Law.forAll(
            "specification",
            3,
            Seeded::draw,
            seed -> expectSameDraws(Expect.rebuilt(Prior.KIND, prior, context), seed)));
  }

  private void drawsFollowComponents(Seeded seed) {
    double[] draws = prior.draw(Sampling.DRAWS, seed.random());
    Expect.that(
        draws.length == Sampling.DRAWS, "it draws {} entries for {}", draws.length, Sampling.DRAWS);
    Sampling.expectMixture(draws, prior.components());
  }

  private void hasItsSecondMoment() {
    Expect.same("secondMoment", prior.secondMoment(), Component.secondMoment(prior.components()));
  }

  private void expectSameDraws(Prior other, Seeded seed) {
    Expect.same(
        "a second draw from the same seed",
        other.draw(20, seed.random()),
        prior.draw(20, seed.random()));
  }
}
