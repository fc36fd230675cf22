package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.core.linear.CodedMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Chooses the pairs that a fit gains next. With s and e the slope and the curvature of the loss
 * over φ in one of a pair's directions, the gain in log marginal likelihood is ½ max over t of Σ
 * [t·s²/(1 + t·e) − log(1 + t·e)]. A slope that rests on a few large residuals counts for less.
 *
 * <p>A strong pair may also differ by a third input of a few values, as the hours of a season do on
 * working days.
 */
final class PairScreen {
  /** The candidates are the pairs of so many strongest inputs. */
  private static final int INPUTS = 24;

  private static final int PER_ROUND = 15;

  /** Held-out rows judge a whole round, so this need only spare them the hopeless. */
  private static final double MIN_GAIN = 1;

  /** Far weaker pairs wait, since the strongest may explain them. */
  private static final double MIN_SHARE = 0.02;

  private static final int STRONG_PAIRS = 6;
  private static final int FEW_VALUES = 4;

  private static final List<Sums.Summand> SUMMANDS =
      List.of(Sums.Summand.SLOPE, Sums.Summand.CURVATURE, Sums.Summand.SQUARED_SLOPE);

  private final Sums.Point rows;
  private final int outputs;
  private final double dispersion;
  private final int directions;
  private final LinearAlgebra algebra;

  private record Score(List<CodedInput> inputs, double gain, double variance) {}

  PairScreen(
      Sums.Point rows, int outputs, double dispersion, int directions, LinearAlgebra algebra) {
    this.rows = rows;
    this.outputs = outputs;
    this.dispersion = dispersion;
    this.directions = directions;
    this.algebra = algebra;
  }

  /** At most so many new terms, given each present term's variance over the rows. */
  List<Term> choose(Map<Term, Double> present, int most) {
    List<Term> candidates = candidates(present).stream().map(inputs -> term(inputs, 1)).toList();
    List<Sums.Histogram> wanted = new ArrayList<>();
    for (Term pair : candidates) {
      for (int k = 0; k < outputs; k++) {
        for (Sums.Summand summand : SUMMANDS) {
          wanted.add(new Sums.Histogram(summand, k, pair));
        }
      }
    }
    List<Supplier<double[]>> histograms = rows.histograms(wanted);
    int each = outputs * SUMMANDS.size();
    Score[] scores = new Score[candidates.size()];
    algebra.forEach(
        scores.length,
        k -> scores[k] = score(candidates.get(k), histograms.listIterator(k * each)));
    double least =
        Math.max(
            MIN_GAIN, MIN_SHARE * Arrays.stream(scores).mapToDouble(Score::gain).max().orElse(0));
    // Three inputs are hard to read, so their gain must be beyond all chance.
    double certain = Math.log(scores.length) + 2;
    return Arrays.stream(scores)
        .filter(
            score -> score.gain() > least && (score.inputs().size() == 2 || score.gain() > certain))
        .sorted(Comparator.comparingDouble(score -> -score.gain()))
        .limit(Math.min(PER_ROUND, most))
        .map(score -> term(score.inputs(), score.variance()))
        .toList();
  }

  private static List<List<CodedInput>> candidates(Map<Term, Double> present) {
    Map<CodedInput, Double> strengths = new LinkedHashMap<>();
    present.forEach(
        (term, variance) ->
            term.inputs.forEach(input -> strengths.merge(input, variance, Double::sum)));
    strengths.keySet().removeIf(input -> input.margin().isEmpty());
    Set<CodedInput> strongest = strongest(strengths).limit(INPUTS).collect(Collectors.toSet());
    List<CodedInput> inputs = strengths.keySet().stream().filter(strongest::contains).toList();
    List<List<CodedInput>> candidates = new ArrayList<>();
    for (int a = 0; a < inputs.size(); a++) {
      for (int b = a + 1; b < inputs.size(); b++) {
        candidates.add(List.of(inputs.get(a), inputs.get(b)));
      }
    }
    for (Term pair :
        strongest(present).filter(term -> term.inputs.size() == 2).limit(STRONG_PAIRS).toList()) {
      inputs.stream()
          .filter(
              third ->
                  !pair.inputs.contains(third)
                      && third.discrete()
                      && third.axis().cells() <= FEW_VALUES)
          .forEach(third -> candidates.add(List.of(third, pair.inputs.get(0), pair.inputs.get(1))));
    }
    Set<Set<CodedInput>> seen =
        present.keySet().stream()
            .map(term -> Set.copyOf(term.inputs))
            .collect(Collectors.toCollection(HashSet::new));
    return candidates.stream().filter(each -> seen.add(Set.copyOf(each))).toList();
  }

  private static <T> Stream<T> strongest(Map<T, Double> strengths) {
    return strengths.entrySet().stream()
        .sorted(Comparator.comparingDouble(each -> -each.getValue()))
        .map(Map.Entry::getKey);
  }

  private Term term(List<CodedInput> inputs, double variance) {
    List<Margin> margins = inputs.stream().map(input -> input.margin().orElseThrow()).toList();
    Margin first = margins.size() > 2 ? margins.get(0).times(margins.get(1)) : margins.get(0);
    Margin second = margins.get(margins.size() - 1);
    return new Term(
        inputs,
        new CodedMatrix(first.column(), second.column()),
        new PairBasis(first, second, directions),
        outputs,
        variance);
  }

  private Score score(Term pair, Iterator<Supplier<double[]>> histograms) {
    List<CodedInput> inputs = pair.inputs;
    PairBasis basis = (PairBasis) pair.basis;
    int size = basis.size();
    double[] signals = new double[size * outputs];
    double[] bends = new double[signals.length];
    for (int k = 0; k < outputs; k++) {
      double[] slope = basis.project(histograms.next().get());
      double[] curvature = basis.diagonal(histograms.next().get());
      double[] noise = basis.diagonal(histograms.next().get());
      for (int j = 0; j < size; j++) {
        bends[k * size + j] = curvature[j] / dispersion;
        signals[k * size + j] =
            curvature[j] > 0
                ? slope[j] * slope[j] / Math.max(noise[j], dispersion * curvature[j])
                : 0;
      }
    }
    Score best = new Score(inputs, 0, 0);
    double last = Double.NEGATIVE_INFINITY;
    // The gain may dip a little before it rises to its greatest.
    for (double t = 0.3 / Vectors.largest(bends); Double.isFinite(t); t *= 3) {
      double gain = 0;
      for (int j = 0; j < bends.length; j++) {
        gain += (t * bends[j] * signals[j] / (1 + t * bends[j]) - Math.log(1 + t * bends[j])) / 2;
      }
      best = gain > best.gain() ? new Score(inputs, gain, t) : best;
      if (!(gain > Math.min(last, best.gain() - 5))) {
        break;
      }
      last = gain;
    }
    return best;
  }
}
