package org.onsager.ensembles.prior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.onsager.core.linear.Vectors;
import org.onsager.core.teacher.Overlaps;

class PriorsTest {
  @Test
  void drawsHaveTheStatedLaw() {
    SplittableRandom random = new SplittableRandom(1);
    double[] sparse = new GaussBernoulliPrior(0.2, 3).draw(100_000, random);
    assertThat(new GaussBernoulliPrior(0.2, 3).secondMoment()).isCloseTo(0.6, within(1e-15));
    assertThat(Overlaps.of(sparse, sparse).support()).isCloseTo(0.2, within(0.005));
    assertThat(Overlaps.of(sparse, sparse).rho()).isCloseTo(0.6, within(0.03));
    assertThat(Vectors.norm(new GaussianPrior(4).draw(10_000, random))).isCloseTo(200, within(6.0));
    double[] signs = new RademacherPrior().draw(10_000, random);
    assertThat(signs).containsOnly(-1, 1);
    assertThat(Vectors.mean(signs)).isCloseTo(0, within(0.04));
  }
}
