package org.onsager.benchmarks.program;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.benchmarks.data.Models;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.tribuo.MutableDataset;
import org.tribuo.SparseModel;
import org.tribuo.impl.ArrayExample;
import org.tribuo.math.la.VectorTuple;
import org.tribuo.provenance.SimpleDataSourceProvenance;
import org.tribuo.regression.RegressionFactory;
import org.tribuo.regression.Regressor;
import org.tribuo.regression.slm.ElasticNetCDTrainer;
import org.tribuo.regression.slm.SparseLinearModel;

/**
 * Tribuo's coordinate descent for the lasso at one λ. It minimises ‖y − Ax − b‖²/(2n) + λ‖x‖₁, and
 * centres the columns but does not scale them, so on standardised columns its λ is Onsager's.
 * Building its data set is not timed.
 */
public final class TribuoProgram {
  private static final String TARGET = "y";

  private TribuoProgram() {}

  public static void main(String[] arguments) throws IOException {
    Optional<Assignment> assignment = Assignment.parse(arguments);
    if (assignment.isPresent()) {
      Logger.getLogger("").setLevel(Level.WARNING);
      run(assignment.get());
    }
  }

  private static void run(Assignment assignment) throws IOException {
    MutableDataset<Regressor> dataset = dataset(assignment.training());
    ElasticNetCDTrainer trainer =
        new ElasticNetCDTrainer(
            assignment.numbers()[0],
            1,
            assignment.tolerance(),
            Integer.MAX_VALUE,
            false,
            assignment.seed());
    assignment.time(
        () -> trainer.train(dataset), model -> Models.flatten(List.of(linear(model, dataset))));
  }

  private static MutableDataset<Regressor> dataset(Samples samples) {
    RegressionFactory factory = new RegressionFactory();
    MutableDataset<Regressor> dataset =
        new MutableDataset<>(new SimpleDataSourceProvenance("generated", factory), factory);
    // Tribuo numbers its features in the order of their names.
    String[] names =
        IntStream.range(0, samples.features().columns())
            .mapToObj(j -> String.format(Locale.ROOT, "%09d", j))
            .toArray(String[]::new);
    List<Matrix.Entries> columns =
        IntStream.range(0, names.length).mapToObj(samples.features()::entries).toList();
    IntStream.range(0, samples.rows())
        .forEach(
            i ->
                dataset.add(
                    new ArrayExample<>(
                        new Regressor(TARGET, samples.labels()[i]),
                        names,
                        Vectors.of(names.length, j -> columns.get(j).value(i)))));
    return dataset;
  }

  /** The columns have mean 0, so the intercept is the mean label. */
  private static LinearModel linear(
      SparseModel<Regressor> model, MutableDataset<Regressor> dataset) {
    double[] coefficients = new double[dataset.getFeatureMap().size()];
    for (VectorTuple weight :
        Objects.requireNonNull(((SparseLinearModel) model).getWeights().get(TARGET))) {
      coefficients[weight.index] = weight.value;
    }
    return new LinearModel(
        coefficients,
        dataset.getData().stream()
            .mapToDouble(example -> example.getOutput().getValues()[0])
            .average()
            .orElseThrow());
  }
}
