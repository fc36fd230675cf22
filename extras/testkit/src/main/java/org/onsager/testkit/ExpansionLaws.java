package org.onsager.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Range;

/** The laws of an expansion, on samples from its domain. */
record ExpansionLaws(Expansion expansion, Context context) {
  private static final int TRIALS = 8;
  private static final int VALUES = 200;

  /** A column may come this near the span of those before it, relative to its length. */
  private static final double MIN_RESIDUAL = 1e-9;

  /** Distinct values in ascending order, and their counts. */
  private record Sample(double[] values, double[] counts) {
    @Override
    public String toString() {
      return values.length + " values from " + values[0] + " to " + values[values.length - 1];
    }
  }

  List<Law> all() {
    return List.of(
        law("learning", this::learnsPlainNumbers),
        law("finite values", this::isFinite),
        law("no hidden state", this::repeats),
        law("independent columns", this::isIndependent),
        law("specification", this::isRebuilt));
  }

  private Law law(String name, Consumer<Sample> property) {
    return Law.forAll(name, TRIALS, this::draw, property);
  }

  /** Dates cover ten years, and numbers some stretch of the domain near zero. */
  private Sample draw(RandomGenerator random) {
    Range domain = expansion.domain();
    double length = expansion.needsDates() ? 3650 : Math.pow(10, random.nextDouble(1, 3));
    double wish =
        expansion.needsDates() ? random.nextDouble(-5e3, 2e4) : -random.nextDouble(length);
    double low = Math.max(domain.low(), Math.min(wish, domain.high() - length));
    double[] values =
        random
            .doubles(VALUES, low, Math.min(domain.high(), low + length))
            .filter(domain::contains)
            .sorted()
            .distinct()
            .toArray();
    return new Sample(values, Vectors.of(values.length, i -> random.nextInt(1, 4)));
  }

  private Map<String, List<Double>> learn(Sample sample) {
    return expansion.learn(sample.values().clone(), sample.counts().clone());
  }

  private void learnsPlainNumbers(Sample sample) {
    Map<String, List<Double>> learned = learn(sample);
    Expect.that(
        learned.values().stream().flatMap(List::stream).allMatch(Double::isFinite),
        "it learned {}, which a model file cannot hold",
        learned);
    Expect.that(learn(sample).equals(learned), "it learns something else each time");
  }

  /** New rows lie beyond the training rows too. */
  private double[] probes(Sample sample) {
    double low = sample.values()[0];
    double high = sample.values()[sample.values().length - 1];
    return DoubleStream.concat(
            Arrays.stream(sample.values()),
            DoubleStream.of(-1, -0.01, 0.5, 1.01, 2).map(share -> low + share * (high - low)))
        .filter(expansion.domain()::contains)
        .toArray();
  }

  /** A row for each value. All are taken before any is read, which shows up a reused array. */
  private static double[][] rows(Basis basis, double[] values) {
    return Arrays.stream(values)
        .mapToObj(
            value ->
                basis instanceof Basis.Columns columns
                    ? columns.values().apply(value)
                    : new double[] {((Basis.Category) basis).position().applyAsInt(value)})
        .toArray(double[][]::new);
  }

  private void isFinite(Sample sample) {
    Basis basis = expansion.basis(learn(sample));
    double[] probes = probes(sample);
    double[][] rows = rows(basis, probes);
    for (int i = 0; i < rows.length; i++) {
      if (basis instanceof Basis.Columns columns) {
        Expect.that(
            rows[i].length == columns.width() && Arrays.stream(rows[i]).allMatch(Double::isFinite),
            "at {} it gives {}, and not {} finite numbers",
            probes[i],
            Arrays.toString(rows[i]),
            columns.width());
      } else if (basis instanceof Basis.Category category) {
        List<String> levels = category.levels();
        Expect.that(
            Set.copyOf(levels).size() == levels.size() && !levels.contains(""),
            "its levels {} are not distinct, or one is empty",
            levels);
        Expect.that(
            rows[i][0] >= 0 && rows[i][0] < levels.size(), "at {} it gives no level", probes[i]);
      }
    }
  }

  private void repeats(Sample sample) {
    Basis basis = expansion.basis(learn(sample));
    double[] probes = probes(sample);
    double[][] rows = rows(basis, probes);
    for (int i = probes.length - 1; i >= 0; i--) {
      double[] before = rows[i].clone();
      Expect.that(
          Arrays.equals(rows(basis, new double[] {probes[i]})[0], before),
          "at {} its values depend on earlier calls, or it hands out one array twice",
          probes[i]);
    }
  }

  /** By Gram and Schmidt, after the constant and any input that completes the basis. */
  private void isIndependent(Sample sample) {
    if (!(expansion.basis(learn(sample)) instanceof Basis.Columns basis)) {
      return;
    }
    double[] values = sample.values();
    double[][] rows = rows(basis, values);
    List<double[]> columns = new ArrayList<>(List.of(Vectors.filled(values.length, 1)));
    if (basis.extendsInput()) {
      columns.add(values);
    }
    int given = columns.size();
    IntStream.range(0, basis.width())
        .forEach(k -> columns.add(Vectors.of(values.length, i -> rows[i][k])));
    List<double[]> units = new ArrayList<>();
    for (double[] column : columns) {
      double[] residual = column;
      for (double[] unit : units) {
        residual = Vectors.plus(residual, -Vectors.sum(Vectors.product(unit, residual)), unit);
      }
      Expect.that(
          Vectors.norm(residual) > MIN_RESIDUAL * Vectors.norm(column),
          "its column {} is a combination of the constant{} and the columns before it",
          units.size() - given + 1,
          basis.extendsInput() ? ", the input" : "");
      units.add(Vectors.scaled(1 / Vectors.norm(residual), residual));
    }
  }

  /** A model file holds only the specification and what was learned. */
  private void isRebuilt(Sample sample) {
    Map<String, List<Double>> learned = learn(sample);
    double[] probes = probes(sample);
    Expect.that(
        Arrays.deepEquals(
            rows(expansion.basis(learned), probes),
            rows(Expect.rebuilt(Expansion.KIND, expansion, context).basis(learned), probes)),
        "rebuilt from '{}' and what it learned, it gives other values",
        expansion.spec());
  }
}
