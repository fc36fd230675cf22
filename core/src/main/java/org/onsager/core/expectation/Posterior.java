package org.onsager.core.expectation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/** What an {@link Observation} says of a truth that follows a mixture, by Bayes's rule. */
public final class Posterior {
  /** A component so much less likely than the likeliest, in logarithms, adds nothing. */
  private static final double NEGLIGIBLE = 60;

  private static final double[] GRID = {-10, -7.5, -5, -2.5, 0, 2.5, 5, 7.5, 10};

  /** One component: the law of r that it gives, and that of the truth given r. */
  private record Part(
      double centre, double spread, double logHeight, double mean, double regression, double rest) {
    double standard(double observed) {
      return (observed - centre) / spread;
    }

    double logDensity(double observed) {
      return logHeight - standard(observed) * standard(observed) / 2;
    }

    double meanGiven(double observed) {
      return mean + regression * standard(observed);
    }
  }

  private final Part[] parts;

  public Posterior(List<Component> mixture, Observation view) {
    this(mixture, view, false);
  }

  private Posterior(List<Component> mixture, Observation view, boolean ofNoise) {
    this.parts =
        mixture.stream()
            .filter(part -> part.weight() > 0)
            .map(part -> part(part, view, ofNoise))
            .toArray(Part[]::new);
  }

  /**
   * With the roles exchanged: the truth is N(0, variance), and the mixture is the noise that is
   * added to it.
   */
  public static Posterior ofNormalIn(List<Component> noise, double variance) {
    return new Posterior(noise, new Observation(1, Math.sqrt(variance)), true);
  }

  private static Part part(Component component, Observation view, boolean ofNoise) {
    double spread = view.spread(component.variance());
    return new Part(
        view.scale() * component.mean(),
        spread,
        Math.log(component.weight() / (spread * Math.sqrt(2 * Math.PI))),
        ofNoise ? 0 : component.mean(),
        (ofNoise ? view.deviation() * view.deviation() : view.scale() * component.variance())
            / spread,
        component.variance() * Math.pow(view.deviation() / spread, 2));
  }

  /** The density of r, and the mean and variance of the truth given it. */
  public Teacher.Evidence given(double observed) {
    double peak = Double.NEGATIVE_INFINITY;
    double origin = 0;
    for (Part part : parts) {
      if (part.logDensity(observed) > peak) {
        peak = part.logDensity(observed);
        origin = part.meanGiven(observed);
      }
    }
    // Moments about the likeliest component's mean keep the digits of a tiny variance.
    double mass = 0;
    double first = 0;
    double second = 0;
    for (Part part : parts) {
      double logShare = part.logDensity(observed) - peak;
      if (logShare > -NEGLIGIBLE) {
        double share = Math.exp(logShare);
        double gap = part.meanGiven(observed) - origin;
        mass += share;
        first += share * gap;
        second += share * (part.rest() + gap * gap);
      }
    }
    double shift = first / mass;
    return new Teacher.Evidence(
        Math.exp(peak) * mass, origin + shift, Math.max(0, second / mass - shift * shift));
  }

  /**
   * One integral over r for the whole mixture. The evaluator's label is 0.
   *
   * @param kinks the values of r at which the caller's function is not smooth
   */
  public <N extends AdaptiveRule.Node> List<AdaptiveRule.Integral<N>> over(
      double[] kinks, Observation.Evaluator<N> evaluator) {
    double[] cuts = AdaptiveRule.cuts(grid(), kinks);
    return List.of(
        new AdaptiveRule.Integral<N>() {
          @Override
          public double[] cuts() {
            return cuts;
          }

          @Override
          public N node(double position, double length) {
            Teacher.Evidence given = given(position);
            return evaluator.at(
                position,
                0,
                new Teacher.Evidence(length * given.probability(), given.mean(), given.variance()));
          }
        });
  }

  /** Every component's panel ends, less those for which a near one can stand in. */
  private double[] grid() {
    record Cut(double position, double slack) {}
    List<Cut> cuts = new ArrayList<>();
    for (Part part : parts) {
      for (double away : GRID) {
        cuts.add(
            new Cut(
                part.centre() + away * part.spread(),
                Math.max(2, Math.abs(away) / 2) * part.spread()));
      }
    }
    cuts.sort(Comparator.comparingDouble(Cut::position));
    DoubleStream.Builder kept = DoubleStream.builder();
    double last = Double.NEGATIVE_INFINITY;
    for (Cut cut : cuts.subList(0, cuts.size() - 1)) {
      if (cut.position() - last >= cut.slack()) {
        last = cut.position();
        kept.add(last);
      }
    }
    return kept.add(cuts.get(cuts.size() - 1).position()).build().toArray();
  }
}
