package org.onsager.accelerator;

import java.util.ArrayList;
import java.util.List;

/**
 * C = L diag(w) Rᵀ, to which every matrix product reduces. It is cut into tiles of C and, where
 * those are few, into slabs of terms whose partial sums are then added in a fixed order.
 *
 * @param symmetric whether L and R are the same, so that one triangle is enough
 */
record Product(Factor left, Factor right, Terms terms, boolean symmetric) {
  private static final int ENOUGH_TASKS = 8;
  private static final int THINNEST_SLAB = 1024;

  /** Past this many entries, partial sums cost more in fresh memory than they gain in balance. */
  private static final int PARTIAL_SUMS = 1 << 20;

  private static final int MIRRORED_BLOCK = 64;

  private record Tile(Span rows, Span columns) {}

  /** The number of multiply-adds. */
  double work() {
    return (symmetric ? 0.5 : 1) * left.size() * right.size() * terms.count();
  }

  /** The least of the three dimensions. */
  int thickness() {
    return Math.min(terms.count(), Math.min(left.size(), right.size()));
  }

  /** The columns of C. */
  double[][] compute(Tiles method, Workers available) {
    if (thickness() == 0) {
      return new double[right.size()][left.size()];
    }
    int affordable = (int) Math.max(1, work() / method.leastWork());
    Workers workers = affordable == 1 ? Workers.SERIAL : available;
    List<Tile> tiles = tiles(method.side());
    int wanted = (Math.min(ENOUGH_TASKS, affordable) + tiles.size() - 1) / tiles.size();
    long room = Math.max(2, PARTIAL_SUMS / ((long) left.size() * right.size()) & -2);
    int slabs =
        (int)
            Math.max(
                1,
                Math.min(
                    Math.min(room, wanted + (wanted > 1 ? wanted % 2 : 0)),
                    terms.count() / THINNEST_SLAB));
    double[][][] sums = new double[slabs][right.size()][];
    workers.forEach(
        slabs * right.size(), k -> sums[k % slabs][k / slabs] = new double[left.size()]);
    Span allTerms = new Span(0, terms.count());
    workers.forEach(
        tiles.size() * slabs,
        k -> {
          Tile tile = tiles.get(k / slabs);
          method.fill(
              this, tile.rows(), tile.columns(), allTerms.part(k % slabs, slabs), sums[k % slabs]);
        });
    if (slabs > 1) {
      workers.forEach(right.size(), j -> addSlabs(sums, j));
    }
    if (symmetric) {
      workers.forEach(
          new Span(0, left.size()).partsOf(MIRRORED_BLOCK), block -> mirror(sums[0], block));
    }
    return sums[0];
  }

  /** Tiles on the diagonal of a symmetric product are half the work, so they go last. */
  private List<Tile> tiles(int side) {
    Span rows = new Span(0, left.size());
    Span columns = new Span(0, right.size());
    int down = rows.partsOf(side);
    int across = columns.partsOf(side);
    List<Tile> tiles = new ArrayList<>();
    for (int j = 0; j < across; j++) {
      for (int i = symmetric ? j + 1 : 0; i < down; i++) {
        tiles.add(new Tile(rows.part(i, down), columns.part(j, across)));
      }
    }
    for (int j = 0; symmetric && j < across; j++) {
      tiles.add(new Tile(rows.part(j, down), columns.part(j, across)));
    }
    return tiles;
  }

  private static void addSlabs(double[][][] sums, int column) {
    double[] total = sums[0][column];
    for (int slab = 1; slab < sums.length; slab++) {
      double[] part = sums[slab][column];
      for (int i = 0; i < total.length; i++) {
        total[i] += part[i];
      }
    }
  }

  /** Copies a block of columns from below the diagonal to the rows above it. */
  private static void mirror(double[][] square, int block) {
    int from = block * MIRRORED_BLOCK;
    for (int j = from + 1; j < square.length; j++) {
      double[] column = square[j];
      for (int i = from; i < Math.min(j, from + MIRRORED_BLOCK); i++) {
        column[i] = square[i][j];
      }
    }
  }
}
