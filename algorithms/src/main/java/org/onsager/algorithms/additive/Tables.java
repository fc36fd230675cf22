package org.onsager.algorithms.additive;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.TermAxis;

/** Turns coefficients into the tables that a model holds. */
record Tables(Posterior posterior, Sums sums, double dispersion, LinearAlgebra algebra) {
  /** A step of which the rows determine less than this is none. */
  private static final double NO_STEP = 1e-4;

  List<AdditiveModel> of(Posterior.Point point, List<Rises> rises) {
    Likelihood likelihood = sums.atHand();
    double[][][] tables = posterior.tables(withoutEmptySteps(point.coefficients()));
    rises.forEach(input -> input.enforce(tables[0]));
    List<Term> terms = posterior.terms();
    List<Supplier<double[]>> weights =
        point
            .rows()
            .histograms(
                terms.stream()
                    .map(term -> new Sums.Histogram(Sums.Summand.WEIGHT, 0, term))
                    .toList());
    double[][] shares = new double[terms.size()][];
    algebra.forEach(
        shares.length, t -> shares[t] = Vectors.scaled(1 / sums.size(), weights.get(t).get()));
    List<double[][]> moments = Arrays.stream(tables).map(own -> sums.moments(terms, own)).toList();
    AdditiveTerm[][] found = new AdditiveTerm[tables.length][terms.size()];
    algebra.forEach(
        posterior.blocks().size(),
        b -> {
          Block block = posterior.blocks().get(b);
          List<double[]> variances = block.cellVariances();
          for (int k = 0; k < variances.size(); k++) {
            int place = terms.indexOf(block.terms.get(k));
            found[block.output()][place] =
                term(
                    terms.get(place),
                    block.output(),
                    tables[block.output()][place],
                    variances.get(k),
                    shares[place],
                    moments.get(block.output())[place]);
          }
        });
    return IntStream.range(0, tables.length)
        .mapToObj(
            k ->
                new AdditiveModel(
                    Arrays.stream(found[k])
                        .skip(1)
                        .sorted(Comparator.comparingDouble(term -> -term.importance()))
                        .toList(),
                    likelihood.hasIntercept() ? likelihood.constant(k) + tables[k][0][0] : 0))
        .toList();
  }

  private double[] withoutEmptySteps(double[] coefficients) {
    double[] kept = coefficients.clone();
    for (Term term : posterior.terms()) {
      for (Basis.Part part : term.basis.parts()) {
        for (int output = 0;
            part.kind() == Basis.Kind.STEPS && output < term.freedoms.length;
            output++) {
          for (int k = part.from(); k < part.to(); k++) {
            kept[posterior.start(term, output) + k] *= term.freedoms[output][k] < NO_STEP ? 0 : 1;
          }
        }
      }
    }
    return kept;
  }

  private AdditiveTerm term(
      Term term,
      int output,
      double[] values,
      double[] variances,
      double[] shares,
      double[] moments) {
    double[] errors =
        Vectors.of(values.length, cell -> rounded(Math.sqrt(dispersion * variances[cell])));
    List<TermAxis> axes = term.axes();
    int[] kept = IntStream.range(0, values.length).toArray();
    if (axes.size() == 1 && axes.get(0).shape() == TermAxis.Shape.STEPS) {
      TermAxis fine = axes.get(0);
      kept =
          Vectors.where(
              values.length,
              cell -> cell == 0 || cell == fine.present() || values[cell] != values[cell - 1]);
      axes =
          List.of(
              fine.with(
                  Arrays.stream(kept)
                      .filter(cell -> cell > 0 && cell < fine.present())
                      .mapToDouble(fine::at)
                      .toArray()));
    }
    double[] merged = new double[kept.length];
    for (int cell = 0, band = 0; cell < shares.length; cell++) {
      band += band + 1 < kept.length && kept[band + 1] == cell ? 1 : 0;
      merged[band] += shares[cell];
    }
    return new AdditiveTerm(
        axes,
        Vectors.select(values, kept),
        Vectors.select(errors, kept),
        Vectors.of(merged.length, band -> Math.rint(1e10 * merged[band]) / 1e10),
        moments[0],
        moments[1],
        Vectors.sum(term.freedoms[output]));
  }

  /** To four digits, which keeps the model file short. */
  private static double rounded(double error) {
    double scale = Math.pow(10, 3 - Math.floor(Math.log10(error)));
    return Double.isFinite(scale) ? Math.rint(error * scale) / scale : 0;
  }
}
