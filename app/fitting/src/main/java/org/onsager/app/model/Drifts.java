package org.onsager.app.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.onsager.algorithms.evaluation.RoundBands;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.read.Rows;
import org.onsager.app.result.Drift;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Profile;
import org.onsager.scorer.model.Training;
import org.onsager.scorer.row.Encoding;
import org.onsager.scorer.row.SparseRow;

/**
 * Unlabelled rows beside the training rows' {@link Profile}. It keeps only their counts.
 *
 * @param inputs the worst first
 */
public record Drifts(long rows, List<Drift> inputs, List<Message> notices) {
  private static final double LARGE = 0.25;

  /** Rarer levels are taken together, since chance alone would make each of them differ. */
  private static final double RARE = 0.02;

  /** Reads a file, where missing cells are counted even if the model takes none. */
  public static Drifts read(DataFile file, Predictions predictions, Optional<String> counts) {
    FittedModel model = predictions.fitted();
    Profile profile =
        model
            .training()
            .flatMap(Training::profile)
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        Message.of(
                                "The model does not hold the shares of its training rows, to set"
                                    + " new ones beside.")
                            .mend("Fit it again, by this version of Onsager and on one machine.")))
            .get();
    Layout layout = model.schema().layout();
    List<Tally> inputs =
        profile.inputs().isEmpty()
            ? List.of()
            : ((Layout.Named) layout)
                .features().stream()
                    .map(
                        feature ->
                            new Tally(
                                feature,
                                Objects.requireNonNull(profile.inputs().get(feature.name())),
                                profile.rows()))
                    .toList();
    List<Tally> links =
        profile.links().stream()
            .map(
                shares ->
                    new Tally(
                        new Feature.Numeric(Drift.PREDICTION, Double.NaN), shares, profile.rows()))
            .toList();
    Function<SparseRow, double[]> link = predictions.rowLinks();
    Rows.scanCounted(
        file.withMissing(
            file.missing().orElse(layout instanceof Layout.Named ? Missing.MEAN : Missing.DROP)),
        layout,
        counts,
        row -> {
          double count = row.response().count();
          double[] own =
              row.entries().map(link).orElseGet(() -> Vectors.filled(links.size(), Double.NaN));
          for (int j = 0; j < inputs.size() && count > 0; j++) {
            inputs.get(j).add(row.cells()[j], count);
          }
          for (int k = 0; k < own.length && count > 0; k++) {
            links.get(k).add(own[k], count);
          }
        });
    double rows = Vectors.sum(links.get(0).counts);
    if (rows == 0) {
      throw InvalidInputException.of("%s has no rows.", file);
    }
    Comparator<Drift> worst = Comparator.comparingDouble(drift -> -drift.psi());
    List<Drift> all =
        Stream.concat(
                links.stream().map(Tally::drift).min(worst).stream(),
                inputs.stream().map(Tally::drift))
            .sorted(worst)
            .toList();
    // By chance the index is χ² times this. Three times its mean is rare.
    double chance = 1 / rows + 1.0 / profile.rows();
    List<String> moved =
        all.stream()
            .filter(
                each -> each.psi() > Math.max(LARGE, 3 * chance * Math.max(4, each.bands().size())))
            .map(Drift::input)
            .toList();
    return new Drifts(
        Math.round(rows),
        all,
        moved.isEmpty()
            ? List.of()
            : List.of(
                Message.format("These differ widely from the training rows: %s.", Names.list(moved))
                    .mend(
                        "Check their units and their source; if the change is real, fit the model"
                            + " again.")));
  }

  /**
   * The new rows of one column, by band or level, then those that are missing, and then those of an
   * unseen level.
   */
  private static final class Tally {
    private final Feature feature;
    private final Profile.Shares training;
    private final long trainingRows;
    private final double[] counts;
    private final int missing;
    private double outside;

    Tally(Feature feature, Profile.Shares training, long trainingRows) {
      this.feature = feature;
      this.training = training;
      this.trainingRows = trainingRows;
      this.missing = training.shares().length - 1;
      this.counts = new double[missing + 2];
    }

    void add(double cell, double count) {
      if (Double.isNaN(cell)) {
        counts[missing] += count;
      } else if (feature instanceof Feature.Category category) {
        counts[
                cell == Rows.Row.UNSEEN
                    ? missing + 1
                    : category.levels().get((int) cell).isEmpty() ? missing : (int) cell] +=
            count;
      } else {
        counts[RoundBands.of(training.edges(), cell)] += count;
        outside += isOutside(cell) ? count : 0;
      }
    }

    /** A column without a range was constant. */
    private boolean isOutside(double cell) {
      double mean = ((Feature.Numeric) feature).mean();
      return training.range().isPresent()
          ? cell < training.range().get().low() || cell > training.range().get().high()
          : Math.abs(cell - mean) > 1e-9 * Math.abs(mean);
    }

    Drift drift() {
      double rows = Vectors.sum(counts);
      double[] now = Vectors.scaled(1 / rows, counts);
      List<Drift.Band> bands =
          feature instanceof Feature.Category category
              ? levels(category, now)
              : bands(now, outside / rows);
      bands.add(
          new Drift.Band(
              Encoding.shown(Feature.MISSING), training.shares()[missing], now[missing]));
      bands.add(new Drift.Band("(unseen)", 0, now[missing + 1]));
      bands.removeIf(band -> band.training() == 0 && band.now() == 0);
      // An empty band counts as half a row, but as no more than it has on the other side.
      double psi =
          bands.stream()
              .mapToDouble(
                  band -> {
                    double before =
                        band.training() > 0
                            ? band.training()
                            : Math.min(band.now(), 0.5 / trainingRows);
                    double after = band.now() > 0 ? band.now() : Math.min(before, 0.5 / rows);
                    return (after - before) * Math.log(after / before);
                  })
              .sum();
      return new Drift(feature.name(), psi, outside / rows, now[missing], now[missing + 1], bands);
    }

    private List<Drift.Band> bands(double[] now, double beyond) {
      List<Drift.Band> bands = new ArrayList<>();
      // A constant has one band, which would hide any change.
      double apart = missing == 1 ? beyond : 0;
      for (int k = 0; k < missing; k++) {
        bands.add(
            new Drift.Band(
                BandNames.band(training.edges(), k, ((Feature.Numeric) feature).dates()),
                training.shares()[k],
                now[k] - apart));
      }
      bands.add(new Drift.Band("(outside)", 0, apart));
      return bands;
    }

    private List<Drift.Band> levels(Feature.Category category, double[] now) {
      List<Drift.Band> bands = new ArrayList<>();
      int[] order =
          Arrays.stream(
                  Vectors.order(Vectors.scaled(-1, Arrays.copyOf(training.shares(), missing))))
              .filter(k -> !category.levels().get(k).isEmpty())
              .toArray();
      for (int from = 0, to = 0; from < order.length; from = to) {
        double share = 0;
        while (to < order.length && share < RARE) {
          share += training.shares()[order[to++]];
        }
        String more = to - from > 1 ? " and " + (to - from - 1) + " more" : "";
        bands.add(
            new Drift.Band(
                category.levels().get(order[from]) + more,
                share,
                Vectors.sum(Vectors.select(now, Arrays.copyOfRange(order, from, to)))));
      }
      return bands;
    }
  }
}
