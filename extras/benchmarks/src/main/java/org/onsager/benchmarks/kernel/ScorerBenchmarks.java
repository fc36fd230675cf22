package org.onsager.benchmarks.kernel;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.onsager.app.Fitting;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.Score;
import org.onsager.scorer.Scorer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One row through a logistic model, by name and as an array. The linear model has 25 numbers and 5
 * categories, and the additive one 20 curves and 10 pairs.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(3)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH calls fit first.
public class ScorerBenchmarks {
  private static final int COLUMNS = 30;
  private static final int NUMBERS = 25;
  private static final int ROWS = 128;
  private static final int CURVES = 20;
  private static final int PAIRS = 10;

  /** Enough to find the pairs, and too many for a processor to learn where each lies on a curve. */
  private static final int ADDITIVE_ROWS = 4096;

  @Param({"linear", "additive"})
  public String model = "";

  private List<Map<String, Object>> rows;
  private Scorer scorer;
  private Scorer.Bound bound;
  private double[][] arrays;
  private double[] outputs;
  private int next;

  @Setup
  public void fit() {
    boolean additive = model.equals("additive");
    rows = additive ? pairedRows() : rows();
    Model fitted =
        (additive
                ? fitting().additive(true).pairs(PAIRS)
                : fitting().penalty(Spec.of("ridge")).lambda(0.1))
            .run()
            .model();
    if (additive && fitted.terms().size() != CURVES + PAIRS) {
      throw new IllegalStateException("The model has " + fitted.terms().size() + " terms.");
    }
    scorer = Scorer.parse(fitted.toJson());
    bound = scorer.bind(scorer.inputs());
    arrays =
        rows.stream()
            .map(
                row ->
                    scorer.inputs().stream()
                        .mapToDouble(name -> scorer.code(name, row.get(name)))
                        .toArray())
            .toArray(double[][]::new);
    outputs = new double[scorer.outputs().size()];
  }

  /** Each input is in one pair, so that no two pairs share their search for a row's cell. */
  private static List<Map<String, Object>> pairedRows() {
    SplittableRandom random = new SplittableRandom(0);
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < ADDITIVE_ROWS; i++) {
      Map<String, Object> row = new HashMap<>();
      double[] x = random.doubles(CURVES, -2, 2).toArray();
      double link = 0;
      for (int j = 0; j < CURVES; j++) {
        row.put(("x" + j).intern(), x[j]);
        link += Math.sin(x[j]) / 2 + (j < PAIRS ? x[j] * x[j + PAIRS] / 2 : 0);
      }
      row.put("y", random.nextDouble() < 1 / (1 + Math.exp(-link)) ? 1 : 0);
      rows.add(row);
    }
    return rows;
  }

  private static List<Map<String, Object>> rows() {
    SplittableRandom random = new SplittableRandom(0);
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < ROWS; i++) {
      Map<String, Object> row = new HashMap<>(Map.of("y", random.nextInt(2)));
      for (int j = 0; j < COLUMNS; j++) {
        row.put(
            ("x" + j).intern(), j < NUMBERS ? random.nextGaussian() : "level" + random.nextInt(8));
      }
      rows.add(row);
    }
    return rows;
  }

  private Fitting fitting() {
    List<?> names = List.copyOf(rows.get(0).keySet());
    DataReader reader =
        path ->
            Optional.of(
                Stream.concat(
                    Stream.of(names), rows.stream().map(row -> List.copyOf(row.values()))));
    return Onsager.create().fit(DataFile.of(Path.of("rows")).withReader(reader)).target("y");
  }

  @Benchmark
  public double[] array() {
    bound.predict(arrays[next++ & (arrays.length - 1)], outputs);
    return outputs;
  }

  @Benchmark
  public Score map() {
    return scorer.predict(rows.get(next++ & (arrays.length - 1)));
  }
}
