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
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One row of 25 numbers and 5 categories through a logistic model, by name and as an array. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(3)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
public class ScorerBenchmarks {
  private static final int COLUMNS = 30;
  private static final int NUMBERS = 25;
  private static final int ROWS = 128;

  private final List<Map<String, Object>> rows = rows();
  private final Scorer scorer = Scorer.parse(model());
  private final Scorer.Bound bound = scorer.bind(scorer.inputs());
  private final double[][] arrays =
      rows.stream()
          .map(
              row ->
                  scorer.inputs().stream()
                      .mapToDouble(name -> scorer.code(name, row.get(name)))
                      .toArray())
          .toArray(double[][]::new);
  private final double[] outputs = new double[scorer.outputs().size()];
  private int next;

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

  private String model() {
    List<?> names = List.copyOf(rows.get(0).keySet());
    DataReader reader =
        path ->
            Optional.of(
                Stream.concat(
                    Stream.of(names), rows.stream().map(row -> List.copyOf(row.values()))));
    return Onsager.create()
        .fit(DataFile.of(Path.of("rows")).withReader(reader))
        .target("y")
        .penalty(Spec.of("ridge"))
        .lambda(0.1)
        .run()
        .model()
        .toJson();
  }

  @Benchmark
  public double[] array() {
    bound.predict(arrays[next++ & (ROWS - 1)], outputs);
    return outputs;
  }

  @Benchmark
  public Score map() {
    return scorer.predict(rows.get(next++ & (ROWS - 1)));
  }
}
