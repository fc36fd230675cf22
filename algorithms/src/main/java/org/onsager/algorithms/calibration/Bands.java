package org.onsager.algorithms.calibration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.linear.Vectors;

/**
 * Residuals in bands of their predictions, so that small and large predictions each get their own
 * quantiles. There is one band unless the residuals differ between them.
 *
 * @param edges the links at which the second and later bands start
 * @param rows by band, in ascending order of the residual
 */
record Bands(double[] edges, List<List<Residual>> rows) {
  private static final int MAX_BANDS = 12;

  /** So many rows times k² make k bands, which balances their noise against their width. */
  private static final double ROWS_PER_SQUARE = 35;

  private static final int MIN_BAND = 50;

  /** The share of the residuals that counts as a tail, at either end, when bands are compared. */
  private static final double TAIL = 0.15;

  /** How many standard deviations make a difference real. */
  private static final double SIGNIFICANT = 2.5;

  /** Takes the residuals in ascending order. */
  static Bands of(List<Residual> all) {
    List<Residual> byLink = Residual.sorted(all, Residual::link);
    double size = Math.min(Residual.size(all), all.size());
    int count = (int) Math.min(MAX_BANDS, Math.sqrt(size / ROWS_PER_SQUARE));
    double[] edges =
        IntStream.range(1, count)
            .map(k -> widestGap(byLink, k * all.size() / count, all.size() / count / 4))
            .filter(cut -> isSound(byLink, cut, all.size() / count / 4))
            .mapToDouble(cut -> byLink.get(cut - 1).link() / 2 + byLink.get(cut).link() / 2)
            .distinct()
            .toArray();
    List<List<Residual>> rows =
        Stream.<List<Residual>>generate(ArrayList::new).limit(edges.length + 1L).toList();
    for (Residual row : all) {
      int place = Arrays.binarySearch(edges, row.link());
      rows.get(place >= 0 ? place + 1 : -place - 1).add(row);
    }
    boolean useful =
        edges.length > 0
            && rows.stream().allMatch(band -> !band.isEmpty() && Residual.size(band) >= MIN_BAND)
            && (Residual.shareAtBoundary(all) > Tail.MANY_AT_BOUNDARY || differ(all, rows));
    return useful ? new Bands(edges, rows) : new Bands(new double[0], List.of(all));
  }

  /** Near a place, the row whose link is furthest above the one before it. */
  private static int widestGap(List<Residual> byLink, int place, int reach) {
    int best = place;
    for (int cut = place - reach + 1; cut < place + reach; cut++) {
      best = gap(byLink, cut) > gap(byLink, best) ? cut : best;
    }
    return best;
  }

  private static double gap(List<Residual> byLink, int cut) {
    return byLink.get(cut).link() - byLink.get(cut - 1).link();
  }

  /**
   * Leaving a row out moves its link away from its label. Among rows with the same inputs, the
   * links then order the residuals backwards, and a cut between them would sort them by their
   * labels.
   */
  private static boolean isSound(List<Residual> byLink, int cut, int reach) {
    int falls = 0;
    int rises = 0;
    for (int k = 0; k < reach; k++) {
      double step = byLink.get(cut + k).value() - byLink.get(cut - reach + k).value();
      falls += step < 0 ? 1 : 0;
      rises += step > 0 ? 1 : 0;
    }
    // Labels on a boundary fall with the link under any model, so they alone prove nothing.
    double atBoundary = Residual.shareAtBoundary(byLink.subList(cut - reach, cut + reach));
    return gap(byLink, cut) > 0 && rises > 0.2 * (1 - atBoundary) * (falls + rises);
  }

  /** Pearson's test of the bands' shares in the two tails and the middle of all residuals. */
  private static boolean differ(List<Residual> all, List<List<Residual>> bands) {
    double low = new Tail(all, -1).quantile(TAIL);
    double high = new Tail(all, 1).quantile(TAIL);
    double[] expected = shares(all, low, high);
    double statistic = 0;
    for (List<Residual> band : bands) {
      double[] seen = shares(band, low, high);
      double size = Residual.size(band);
      for (int k = 0; k < seen.length; k++) {
        statistic += expected[k] > 0 ? size * Math.pow(seen[k] - expected[k], 2) / expected[k] : 0;
      }
    }
    int freedom = 2 * (bands.size() - 1);
    return statistic > freedom + SIGNIFICANT * Math.sqrt(2.0 * freedom);
  }

  private static double[] shares(List<Residual> rows, double low, double high) {
    double[] masses = new double[3];
    rows.forEach(row -> masses[row.value() < low ? 0 : row.value() > high ? 2 : 1] += row.mass());
    return Vectors.scaled(1 / Vectors.sum(masses), masses);
  }
}
