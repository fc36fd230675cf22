package org.onsager.algorithms.additive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.onsager.algorithms.additive.Planted.model;
import static org.onsager.algorithms.additive.Planted.term;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.shard.Shard;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;
import org.onsager.losses.Squared;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.TermAxis;
import org.onsager.scorer.model.TermValues;

/** Additive fits to rows in shards, beside the planted truth and the fit in memory. */
class ShardedFitTest {
  private static final AdditiveOptions FREE = AdditiveOptions.DEFAULT;

  /** Far fewer than the rows. */
  private static final int GATHERED = 500;

  /**
   * Pieces of some rows, the first of which is a single row. Each pass is copied, as on a cluster.
   */
  private static final class Pieces implements Shards {
    private final List<Shard> shards = new ArrayList<>();
    private int passes;

    Pieces(Samples rows) {
      for (int from = 0, to = 1;
          from < rows.rows();
          from = to, to = Math.min(rows.rows(), to + 2500)) {
        Samples own = rows.selectRows(IntStream.range(from, to).toArray());
        shards.add(new Shard(own.features(), own.labels(), own.weights(), own.offsets(), 0));
      }
    }

    @Override
    public int columns() {
      return shards.get(0).features().columns();
    }

    @Override
    public int folds() {
      return 1;
    }

    @Override
    public <R extends Serializable> Map<Integer, R> summarize(Summary<R> summary) {
      passes++;
      Summary<R> sent = copy(summary);
      Map<Integer, R> parts = new HashMap<>();
      shards.forEach(
          shard ->
              sent.of(shard, Fixtures.CONTEXT)
                  .forEach((key, part) -> parts.merge(key, part, sent::merge)));
      return parts;
    }

    @SuppressWarnings("unchecked")
    private static <T> T copy(T value) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(value);
        out.flush();
        return (T)
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
      } catch (IOException | ClassNotFoundException e) {
        throw new AssertionError(e);
      }
    }
  }

  private static Planted usual(int rows, long seed) {
    return Planted.of(
        rows,
        4,
        3,
        seed,
        x -> 0.5 * (Math.sin(3 * x[0]) + Math.abs(x[1]) + 0.4 * x[0] * x[2] * x[4] + 0.4 * x[4]));
  }

  private static AdditiveEstimator.Result fit(
      Layout.Named layout, Shards rows, Loss loss, AdditiveOptions options, int gathered) {
    return new AdditiveEstimator(
            Criterion.of(loss), options, Metric.DEVIANCE, 0, share -> {}, Planted.ALGEBRA)
        .fit(layout, rows, gathered);
  }

  /** With weights and offsets. Poisson's counts are drawn by Knuth's method. */
  private static Samples labelled(Planted rows, String loss) {
    SplittableRandom random = rows.random();
    double[] offsets = random.doubles(rows.links().length, -0.5, 0.5).toArray();
    double[] labels =
        Vectors.of(
            offsets.length,
            i -> {
              double link = rows.links()[i] + offsets[i];
              return switch (loss) {
                case "squared" -> link + random.nextGaussian();
                case "logistic" -> random.nextDouble() < 1 / (1 + Math.exp(-link)) ? 1 : -1;
                default ->
                    DoubleStream.iterate(
                            random.nextDouble(),
                            product -> product > Math.exp(-Math.exp(link)),
                            product -> product * random.nextDouble())
                        .count();
              };
            });
    return new Samples(
        rows.features(), labels, random.doubles(labels.length, 50, 150).toArray(), offsets);
  }

  @ParameterizedTest
  @ValueSource(strings = {"squared", "logistic", "poisson"})
  void isAsGoodAsTheFitInMemoryAndKnowsItsRisk(String name) {
    Loss loss = Fixtures.loss(name);
    Planted planted = usual(15_000, 1);
    Samples rows = labelled(planted, name);
    Pieces shards = new Pieces(rows);
    AdditiveEstimator.Result result = fit(planted.layout(), shards, loss, FREE, GATHERED);
    Planted fresh = usual(60_000, 2);
    Samples test = labelled(fresh, name);
    double local = fresh.error(model(planted.fit(loss, rows, FREE)));
    double risk =
        new Scorer(loss, Metric.DEVIANCE)
            .score(
                Vectors.plus(
                    model(result).link(test.features(), Planted.ALGEBRA), 1, test.offsets()),
                test.labels(),
                test.weights())
            .value();

    assertThat(fresh.error(model(result))).isLessThan(1.15 * local);
    assertThat(result.risk().value())
        .isCloseTo(risk, within(3 * result.risk().standardError().orElseThrow()))
        .isCloseTo(risk, withinPercentage(6));
    assertThat(model(result).terms()).extracting(AdditiveTerm::name).contains("x0*x2");
    assertThat(shards.passes).isLessThan(100);
  }

  @Test
  void fewRowsGiveTheFitInMemoryAfterTwoPasses() {
    Planted planted = usual(3000, 1);
    Samples rows = labelled(planted, "logistic");
    Pieces shards = new Pieces(rows);
    Loss loss = Fixtures.loss("logistic");
    AdditiveEstimator.Result result = fit(planted.layout(), shards, loss, FREE, 3000);
    AdditiveEstimator.Result local =
        new AdditiveEstimator(
                Criterion.of(loss), FREE, Metric.DEVIANCE, 0, share -> {}, Planted.ALGEBRA)
            .fit(planted.layout(), rows, Optional.empty());
    assertThat(model(result).link(rows.features(), Planted.ALGEBRA))
        .isEqualTo(model(local).link(rows.features(), Planted.ALGEBRA));
    assertThat(result.risk()).isEqualTo(local.risk());
    assertThat(shards.passes).isEqualTo(2);
  }

  /** Most of the levels are not in the sample, and neither are the far values. */
  @Test
  void everyRowCountsThoughTheSampleLacksIt() {
    Planted planted = Planted.of(10_000, 1, 1000, 3, x -> x[0] + Math.sin(x[1] * x[1]));
    planted.columns()[0][77] = -9;
    planted.columns()[0][7777] = 12;
    Samples rows = planted.noisy(1);
    AdditiveModel model = model(fit(planted.layout(), new Pieces(rows), new Squared(), FREE, 100));
    double[] knots = term(model, "x0").axes().get(0).knots();
    assertThat(knots[0]).isLessThanOrEqualTo(-9);
    assertThat(knots[knots.length - 1]).isGreaterThanOrEqualTo(12);
    AdditiveTerm levels = term(model, "g");
    AdditiveTerm local = term(model(planted.fit(new Squared(), rows, FREE)), "g");
    assertThat(levels.shares()).containsExactly(local.shares(), within(1e-9));
    assertThat(levels.values()).containsExactly(local.values(), within(0.1));
    assertThat(levels.errors()).containsExactly(local.errors(), within(0.01));
    assertThat(levels.importance()).isCloseTo(local.importance(), withinPercentage(1));
    // At the optimum on all rows, their residuals have no mean.
    assertThat(Vectors.mean(model.link(rows.features(), Planted.ALGEBRA)))
        .isCloseTo(Vectors.mean(rows.labels()), within(1e-3));
  }

  @Test
  void pureNoiseGetsNoPairAndItsOwnVarianceAsTheRisk() {
    Planted planted = Planted.of(10_000, 8, 50, 4, x -> 0);
    AdditiveEstimator.Result result =
        fit(planted.layout(), new Pieces(planted.noisy(1)), new Squared(), FREE, GATHERED);
    assertThat(model(result).terms()).hasSize(9);
    assertThat(result.risk().value()).isCloseTo(1, withinPercentage(4));
    assertThat(result.risk().standardError().orElseThrow())
        .isCloseTo(Math.sqrt(2.0 / 10_000), withinPercentage(15));
  }

  @Test
  void aClassThatTheSampleLacksIsFitted() {
    Planted planted = Planted.of(30_000, 2, 2, 5, x -> x[0] - 6.5);
    AdditiveModel model =
        model(
            fit(
                planted.layout(),
                new Pieces(planted.classes()),
                Fixtures.loss("logistic"),
                FREE,
                40));
    assertThat(planted.error(model)).isLessThan(0.2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void shapesHold(boolean steps) {
    Planted planted =
        Planted.of(
            6000,
            4,
            3,
            6,
            x -> x[0] + 0.5 * Math.sin(3 * x[0]) + Math.abs(x[1]) + 0.4 * x[0] * x[2]);
    AdditiveOptions options = new AdditiveOptions(2, Map.of("x0", 1), Set.of("x3"), steps);
    Samples rows = planted.noisy(0.5);
    AdditiveModel model =
        model(fit(planted.layout(), new Pieces(rows), new Squared(), options, GATHERED));

    assertThat(planted.error(model))
        .isLessThan(1.15 * planted.error(model(planted.fit(new Squared(), rows, options))));
    assertThat(model.terms()).filteredOn(term -> term.axes().size() > 1).hasSizeBetween(1, 2);
    assertThat(term(model, "x3").axes().get(0).shape()).isEqualTo(TermAxis.Shape.LINE);
    assertThat(term(model, "x1").axes().get(0).shape())
        .isEqualTo(steps ? TermAxis.Shape.STEPS : TermAxis.Shape.CURVE);
    TermValues values = new TermValues(model.terms());
    for (int i = 0; i < 500; i++) {
      int place = i;
      double[] row = Vectors.of(5, j -> planted.columns()[j][place]);
      double before = values.sum(row);
      row[0] += 0.1;
      assertThat(values.sum(row)).isGreaterThanOrEqualTo(before - 1e-12);
    }
  }
}
