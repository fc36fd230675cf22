package org.onsager.app.read;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Offset;

/**
 * Training data in memory, with the labels and categories still as they were given.
 *
 * @param further the other responses of a joint loss: more targets, or an event, any strata and any
 *     start
 * @param weights each row's, times its count
 * @param counts how many rows each stands for
 * @param truth the noiseless responses, if a column holds them
 * @param groups a number per row, equal where the fold column is; or the rank of its time
 * @param keys the columns that may reveal groups or times, where none were given
 * @param readings how each input of a file was read, or why it was left out
 * @param cells by input, each row's number or level as it was read, and NaN where it is missing;
 *     none for sparse rows
 * @param sha256 the hash of the file, if there was one
 */
public record Table(
    Inputs inputs,
    Target target,
    List<Target> further,
    double[] weights,
    double[] offsets,
    double[] counts,
    Optional<double[]> truth,
    Optional<int[]> groups,
    List<Key> keys,
    List<ColumnReading> readings,
    List<double[]> cells,
    Optional<String> sha256) {
  Table withInputs(Inputs other) {
    return with(other, target, weights);
  }

  private Table with(Inputs columns, Target labels, double[] shares) {
    return new Table(
        columns, labels, further, shares, offsets, counts, truth, groups, keys, readings, cells,
        sha256);
  }

  /** A table {@linkplain #of of samples}, which have this matrix and these names, with terms. */
  public Table expanded(Formula formula, Matrix matrix, List<String> names) {
    return formula.isEmpty() ? this : ExpandedInputs.of(this, formula, matrix, names);
  }

  /** The same rows, with each category as one column of codes. */
  public Table coded() {
    return withInputs(inputs.coded());
  }

  public Table withTarget(Target other) {
    return with(inputs, other, weights);
  }

  /** The same rows and the same total weight, of which each class has an equal part. */
  public Table balanced() {
    return with(inputs, target, target.balancedWeights());
  }

  /** The same rows as two classes, of which the one with this label is the positive. */
  public Table withPositive(String label) {
    return withTarget(target.withPositive(label));
  }

  /** Reads a whole file. */
  public static Table read(DataFile file, Roles roles, Consumer<Message> notices) {
    return read(file, roles, Missing.ERROR, Optional.empty(), notices);
  }

  /**
   * The usual way with missing cells holds unless the file has its own. A back end lends its
   * threads.
   */
  public static Table read(
      DataFile file,
      Roles roles,
      Missing usual,
      Optional<LinearAlgebra> algebra,
      Consumer<Message> notices) {
    return RecordSource.read(
        file,
        source ->
            source.libsvm().isPresent()
                ? LibsvmTable.read(source.libsvm().get(), roles, notices)
                : new CsvTable(source, roles, usual, notices).read(algebra));
  }

  /**
   * Wraps samples without copying them. Offsets, if any, are known to the model as "offset". They
   * have no missing cell, and new rows may have one where they could after the fit of a file.
   */
  public static Table of(
      Samples samples,
      List<String> names,
      List<String> targetNames,
      List<String> classes,
      Missing missing,
      LinearAlgebra algebra) {
    Matrix matrix = samples.features();
    if (names.size() != matrix.columns()) {
      throw InvalidInputException.of(
          "There are %s names for %s columns.", names.size(), matrix.columns());
    }
    double[] weights = samples.weights();
    double[] means =
        matrix.transposeTimes(Vectors.scaled(1 / Vectors.sum(weights), weights), algebra);
    List<Feature> features =
        IntStream.range(0, means.length)
            .<Feature>mapToObj(j -> new Feature.Numeric(names.get(j), means[j]))
            .toList();
    Optional<Offset> offset =
        Vectors.largest(samples.offsets()) > 0
            ? Optional.of(new Offset("offset", false))
            : Optional.empty();
    Inputs.Encoded encoded =
        new Inputs.Encoded(
            matrix,
            Schemas.distinct(
                new Layout.Named(features, offset, missing == Missing.LEVEL, Conventions.USUAL)));
    double[][] columns =
        samples.responses().length > 0 ? samples.responses() : new double[][] {samples.labels()};
    if (!targetNames.isEmpty() && targetNames.size() != columns.length) {
      throw InvalidInputException.of(
          "There are %s names for %s targets.", targetNames.size(), columns.length);
    }
    if (!classes.isEmpty()
        && (columns.length > 1
            || !Arrays.stream(columns[0])
                .allMatch(label -> label >= 0 && label < classes.size() && label % 1 == 0))) {
      throw new InvalidInputException(
          "Each row needs one label, which is a position among the classes.");
    }
    List<Target> targets = new ArrayList<>();
    for (double[] column : columns) {
      String usual = columns.length > 1 ? "y" + (targets.size() + 1) : "y";
      String name = targetNames.isEmpty() ? usual : targetNames.get(targets.size());
      double[] labels = Vectors.of(samples.rows(), i -> column[i] + 0.0);
      targets.add(new Target(new Column(name, labels, classes), weights, i -> "Row " + (i + 1)));
    }
    return new Table(
        (unpenalized, intercept) -> encoded,
        targets.get(0),
        List.copyOf(targets.subList(1, targets.size())),
        weights,
        samples.offsets(),
        samples.counts(),
        Optional.empty(),
        Optional.empty(),
        List.of(),
        List.of(),
        Lists.transform(
            IntStream.range(0, matrix.isDense() ? matrix.columns() : 0).boxed().toList(),
            matrix::column),
        Optional.empty());
  }
}
