package org.onsager.algorithms.passing;

import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import org.onsager.core.expectation.Observation;
import org.onsager.core.expectation.Posterior;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/** Denoisers that give a posterior mean. Its slope is the posterior variance over the step. */
final class PosteriorMeans {
  private PosteriorMeans() {}

  /** Of x₀, seen in noise whose variance is the step over its column's. */
  static Denoiser.Ranges ofSignal(List<Component> prior, double[] units) {
    return (from, to) ->
        (points, step, estimates, slopes) -> {
          Posterior posterior = null;
          for (int j = 0; j < points.length; j++) {
            double noise = step / units[from + j];
            if (posterior == null || units[from + j] != units[from + j - 1]) {
              posterior = new Posterior(prior, new Observation(1, Math.sqrt(noise)));
            }
            Teacher.Evidence given = posterior.given(points[j]);
            estimates[j] = given.mean();
            slopes[j] = given.variance() / noise;
          }
        };
  }

  /** Of z₀ ~ N(point, step), given its label. */
  static Denoiser.Ranges ofOutput(Teacher teacher, double[] labels, double truthVariance) {
    DoubleFunction<BiFunction<Double, Double, Teacher.Evidence>> atStep =
        evidence(teacher, truthVariance);
    return (from, to) ->
        (points, step, estimates, slopes) -> {
          BiFunction<Double, Double, Teacher.Evidence> evidence = atStep.apply(step);
          for (int i = 0; i < points.length; i++) {
            Teacher.Evidence given = evidence.apply(points[i], labels[from + i]);
            estimates[i] = given.mean();
            slopes[i] = given.variance() / step;
          }
        };
  }

  /** At each step, the function of a point and a label. */
  private static DoubleFunction<BiFunction<Double, Double, Teacher.Evidence>> evidence(
      Teacher teacher, double truthVariance) {
    Optional<List<Component>> additive = teacher.additiveNoise();
    if (additive.isPresent()) {
      return step -> {
        Posterior posterior = Posterior.ofNormalIn(additive.get(), step);
        return (point, label) -> {
          Teacher.Evidence move = posterior.given(label - point);
          return new Teacher.Evidence(move.probability(), point + move.mean(), move.variance());
        };
      };
    }
    NavigableMap<Double, Teacher.Outcome> nodes = new TreeMap<>();
    teacher.outcomes(truthVariance).forEach(outcome -> nodes.put(outcome.label() + 0.0, outcome));
    DoubleFunction<Teacher.Outcome> outcomes =
        teacher.outcomeOfLabel().orElse(label -> nearest(nodes, label + 0.0));
    return step -> (point, label) -> outcomes.apply(label).given(point, step);
  }

  private static Teacher.Outcome nearest(
      NavigableMap<Double, Teacher.Outcome> nodes, double label) {
    Teacher.Outcome below =
        Objects.requireNonNullElse(nodes.floorEntry(label), nodes.firstEntry()).getValue();
    Teacher.Outcome above =
        Objects.requireNonNullElse(nodes.ceilingEntry(label), nodes.lastEntry()).getValue();
    return below.label() == above.label() ? below : new Between(label, below, above);
  }

  /** A label between two nodes of a teacher's rule, whose evidence is interpolated. */
  private record Between(double label, Teacher.Outcome below, Teacher.Outcome above)
      implements Teacher.Outcome {
    @Override
    public Teacher.Evidence given(double mean, double variance) {
      double share = (label - below.label()) / (above.label() - below.label());
      Teacher.Evidence low = below.given(mean, variance);
      Teacher.Evidence high = above.given(mean, variance);
      return new Teacher.Evidence(
          low.probability() + share * (high.probability() - low.probability()),
          low.mean() + share * (high.mean() - low.mean()),
          low.variance() + share * (high.variance() - low.variance()));
    }
  }
}
