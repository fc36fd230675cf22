package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.onsager.algorithms.filter.NuMethod;
import org.onsager.algorithms.solver.CoordinateDescent;
import org.onsager.algorithms.solver.Fista;
import org.onsager.algorithms.stop.GcvStop;
import org.onsager.algorithms.tune.Gcv;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;
import org.onsager.app.data.Missing;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.solver.Solver;
import org.onsager.core.teacher.Observable;
import org.onsager.core.validation.Tuner;
import org.onsager.ensembles.teacher.LinearTeacher;
import org.onsager.regularizers.Lasso;
import org.onsager.regularizers.NoPenalty;
import org.onsager.regularizers.Ridge;

class OverridesTest {
  private static final Path DIABETES =
      Path.of(System.getProperty("onsager.root"), "examples/data/diabetes.csv");
  private static final Path TABLE = Path.of("houses");

  private final AtomicInteger closed = new AtomicInteger();

  private static Onsager reading(DataReader reader) {
    return Onsager.create(binder -> binder.bind(DataReader.class).toInstance(reader));
  }

  private static <T> Onsager binding(Class<T> stage, T plugin) {
    return Onsager.create(binder -> binder.bind(stage).toInstance(plugin));
  }

  /** price = 1 + 2·area, and 10 more in the second town. */
  private Optional<Stream<List<?>>> houses(Path path) {
    Stream<List<?>> rows =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    List.of(
                        i + 0.125,
                        i % 2 == 0 ? "Aachen" : "Köln, \"Süd\"",
                        1.25 + 2 * i + 10 * (i % 2)));
    return path.equals(TABLE)
        ? Optional.of(
            Stream.concat(Stream.<List<?>>of(List.of("area", "town", "price")), rows)
                .onClose(closed::incrementAndGet))
        : Optional.empty();
  }

  @Test
  void boundReaderServesTrainingTestingAndPrediction(@TempDir Path folder) {
    Onsager onsager = reading(this::houses);
    FitResult result =
        onsager.fit(TABLE).target("price").penalty(new NoPenalty()).test(TABLE).run();
    assertThat(result.model().coefficients().get("area")).isCloseTo(2, within(1e-6));
    assertThat(result.model().coefficients().get("town=Köln, \"Süd\"")).isCloseTo(10, within(1e-6));
    assertThat(result.testError().orElseThrow().value()).isLessThan(1e-10);
    result.model().save(folder.resolve("model.json"));
    for (Model model : List.of(result.model(), onsager.load(folder.resolve("model.json")))) {
      assertThat(model.predict(TABLE).get(1).prediction().orElseThrow().value())
          .isCloseTo(13.25, within(1e-6));
    }
    assertThat(closed).hasValue(4);
    assertThat(onsager.fit(DIABETES).target("y").lambda(1).run().objective())
        .isCloseTo(1533.76871, within(1e-4));
  }

  @Test
  void suppliedNumbersIgnoreAFilesSettings() {
    DataFile data = DataFile.of(TABLE).withDecimal(',').withDelimiter(';').withReader(this::houses);
    Model model = Onsager.create().fit(data).target("price").penalty(new NoPenalty()).run().model();
    assertThat(model.intercept()).isCloseTo(1, within(1e-6));
  }

  @Test
  void suppliedCellsOfAnyTypeFitAsTheirTextInAFileDoes(@TempDir Path folder) throws IOException {
    List<List<?>> rows = new ArrayList<>(List.of(List.of("a", "b", "c", "d", "g", "y")));
    for (int i = 0; i < 300; i++) {
      rows.add(
          List.of(
              0.1f * i,
              (long) i * i % 7,
              BigDecimal.valueOf(i % 11, 1),
              " " + i % 5,
              i % 3,
              Math.sin(i)));
    }
    Path file =
        Files.write(
            folder.resolve("rows.csv"),
            rows.stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(",")))
                .toList());
    List<Object> reused = new ArrayList<>();
    DataReader reader =
        path ->
            Optional.of(
                rows.stream()
                    .map(
                        row -> {
                          reused.clear();
                          reused.addAll(row);
                          return reused;
                        }));
    Function<Onsager, Map<String, Double>> fit =
        onsager ->
            onsager
                .fit(file)
                .target("y")
                .categorical("g")
                .lambda(1e-4)
                .run()
                .model()
                .coefficients();

    assertThat(fit.apply(reading(reader)))
        .containsKey("g=2")
        .isEqualTo(fit.apply(Onsager.create()));
  }

  @Test
  void nullIsAMissingValue() {
    Onsager onsager =
        reading(
            path ->
                Optional.of(
                    Stream.of(
                        List.of("x", "y"),
                        List.of(1, 3),
                        Arrays.asList(null, 100),
                        List.of(2, 5),
                        List.of(4, 9))));
    assertThatThrownBy(
            () ->
                onsager
                    .fit(DataFile.of(TABLE).withMissing(Missing.ERROR))
                    .target("y")
                    .lambda(0)
                    .run())
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("houses", "row 2", "'x'");
    Model model =
        onsager
            .fit(DataFile.of(TABLE).withMissing(Missing.DROP))
            .target("y")
            .lambda(0)
            .run()
            .model();
    assertThat(model.predict(10).value()).isCloseTo(21, within(1e-5));
  }

  @Test
  void readerThatFailsIsNamed() {
    Onsager onsager =
        reading(
            path -> {
              throw new IOException("the table is locked");
            });
    assertThatThrownBy(() -> onsager.fit(TABLE).target("y").run())
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("houses", "the table is locked");
  }

  @Test
  void boundSolverYieldsOnlyToANamedOne() {
    Onsager onsager =
        Onsager.create(
            new OnsagerModule(1),
            new AbstractModule() {
              @Provides
              Solver solver(LinearAlgebra algebra) {
                return new Fista(algebra);
              }
            });
    Fitting fitting = onsager.fit(DIABETES).target("y").lambda(1);
    assertThat(fitting.run().convergence().solver().name()).isEqualTo("fista");
    assertThat(
            fitting
                .solver(new CoordinateDescent(onsager.algebra()))
                .run()
                .convergence()
                .solver()
                .name())
        .isEqualTo("coordinate-descent");
  }

  @Test
  void boundTunerChoosesLambdaAndLeavesAGivenOneAlone() {
    Fitting fitting = binding(Tuner.class, new Gcv()).fit(DIABETES).target("y");
    assertThat(fitting.lambda(Grid.of(1, 2)).run().risk().orElseThrow().method()).isEqualTo("gcv");
    assertThat(fitting.lambda(1).run().risk()).isEmpty();
  }

  @Test
  void boundPenaltyReplacesTheLasso() {
    Fitting fitting = binding(Regularizer.class, new Ridge()).fit(DIABETES).target("y").lambda(100);
    assertThat(fitting.run().model().nonzeros()).isEqualTo(10);
    assertThat(fitting.penalty(new Lasso()).run().model().nonzeros()).isZero();
  }

  @Test
  void boundStoppingRuleYieldsToAGivenTime() {
    FilterFitting fitting =
        binding(StoppingRule.class, new GcvStop())
            .fit(DIABETES)
            .target("y")
            .filter(new NuMethod(1));
    assertThat(fitting.run().risk().orElseThrow().method()).isEqualTo("gcv");
    assertThat(fitting.iterations(3).run().convergence().iterations()).isEqualTo(3);
  }

  @Test
  void singleRowIsRefusedOfAGrid() {
    Theory theory = Onsager.create().theory().teacher(new LinearTeacher(1, 0, 1)).lambda(1);
    // Ridge at its best λ, with α = 1 and unit noise: mse² + mse = 1.
    assertThat(theory.alpha(1).run().single().get(Observable.MSE))
        .isCloseTo((Math.sqrt(5) - 1) / 2, within(1e-6));
    assertThatThrownBy(() -> theory.alpha(Grid.of(1, 2)).run().single())
        .hasMessageContaining("2 rows");
  }
}
