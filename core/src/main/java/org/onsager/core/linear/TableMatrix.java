package org.onsager.core.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Dense columns of numbers beside the indicators of categories, which are kept as codes and never
 * formed. Products with them are look-ups and histograms, and standardising changes only tables.
 */
public final class TableMatrix implements Matrix {
  /** Enough work to be worth handing to another thread. */
  private static final int ENTRIES_PER_TASK = 1 << 17;

  /** So many rows of a result stay in the cache while each category adds to them. */
  private static final int ROWS_PER_BAND = 1 << 11;

  /** So many products are held at a time. */
  private static final int CHUNK = 32;

  /** A dense product takes so many columns in the time of one histogram. */
  private static final int FEW_COLUMNS = 6;

  /** Centring an indicator that lacks less of the weight than this would cancel its digits. */
  private static final double MIN_ABSENCE = 0.01;

  private final Indicators[] parts;
  private final Matrix numbers;

  /** Where the columns of each part stand, and last those of the numbers. */
  private final int[][] places;

  /** The column that {@link #withOnes} added, or −1. */
  private final int ones;

  // The reverse of the places.
  private final int[] blockOf;
  private final int[] indexOf;

  TableMatrix(Indicators[] parts, Matrix numbers, int[][] places, int ones) {
    this.parts = parts;
    this.numbers = numbers;
    this.places = places;
    this.ones = ones;
    this.blockOf = new int[Arrays.stream(places).mapToInt(block -> block.length).sum()];
    this.indexOf = new int[blockOf.length];
    for (int b = 0; b < places.length; b++) {
      for (int k = 0; k < places[b].length; k++) {
        blockOf[places[b][k]] = b;
        indexOf[places[b][k]] = k;
      }
    }
  }

  /** Collects columns of so many rows. */
  public static TableBuilder builder(int rows) {
    return new TableBuilder(rows);
  }

  @Override
  public int rows() {
    return numbers.rows();
  }

  @Override
  public int columns() {
    return blockOf.length;
  }

  @Override
  public long storedEntries() {
    return numbers.storedEntries()
        + Arrays.stream(parts).mapToLong(Indicators::storedEntries).sum();
  }

  @Override
  public double gramCost() {
    return numbers.gramCost()
        + rows() * (parts.length + 1.0) * (parts.length / 2.0 + numbers.columns());
  }

  private int[] numberPlaces() {
    return places[parts.length];
  }

  private boolean isNumber(int column) {
    return blockOf[column] == parts.length;
  }

  /** Not to be changed. */
  private double[] number(int index) {
    return numbers instanceof DenseMatrix dense ? dense.storage(index) : numbers.column(index);
  }

  private LinearAlgebra forPasses(long passes, LinearAlgebra algebra) {
    return passes * rows() < 2 * ENTRIES_PER_TASK ? algebra.serial() : algebra;
  }

  @Override
  public double[] column(int index) {
    if (isNumber(index)) {
      return numbers.column(indexOf[index]);
    }
    Indicators part = parts[blockOf[index]];
    double[] values = new double[rows()];
    part.codes().addTimes(part.values(indexOf[index]), values, 0, values.length);
    return values;
  }

  @Override
  public Entries entries(int column) {
    return isNumber(column)
        ? numbers.entries(indexOf[column])
        : parts[blockOf[column]].entries(indexOf[column]);
  }

  @Override
  public IntFunction<Tally> tallies(double[] weights, LinearAlgebra algebra) {
    List<IntFunction<Tally>> blocks = new ArrayList<>();
    Arrays.stream(parts).forEach(part -> blocks.add(part.tallies(weights, algebra)));
    blocks.add(numbers.tallies(weights, algebra));
    return j -> blocks.get(blockOf[j]).apply(indexOf[j]);
  }

  @Override
  public double[] times(double[] x, LinearAlgebra algebra) {
    return addCoded(x, numbers.times(Vectors.select(x, numberPlaces()), algebra), algebra);
  }

  @Override
  public double[][] timesEach(double[][] vectors, LinearAlgebra algebra) {
    double[][] products = numbers.timesEach(Vectors.selectEach(vectors, numberPlaces()), algebra);
    forPasses((long) vectors.length * parts.length, algebra)
        .forEach(vectors.length, k -> addCoded(vectors[k], products[k], algebra.serial()));
    return products;
  }

  private double[] addCoded(double[] x, double[] result, LinearAlgebra algebra) {
    List<LookUp> lookUps = new ArrayList<>();
    for (int b = 0; b < parts.length; b++) {
      double[] table = parts[b].combine(x, places[b]);
      if (Vectors.largest(table) != 0) {
        lookUps.add(new LookUp(parts[b].codes(), table));
      }
    }
    return addAll(lookUps, result, algebra);
  }

  private record LookUp(CodedMatrix codes, double[] table) {}

  private static double[] addAll(List<LookUp> lookUps, double[] result, LinearAlgebra algebra) {
    int height = ROWS_PER_BAND * (1 + ENTRIES_PER_TASK / ROWS_PER_BAND / (1 + lookUps.size()));
    algebra.forEach(
        (result.length + height - 1) / height,
        task -> {
          int end = Math.min(result.length, (task + 1) * height);
          for (int from = task * height; from < end; from += ROWS_PER_BAND) {
            for (LookUp each : lookUps) {
              each.codes.addTimes(each.table, result, from, Math.min(end, from + ROWS_PER_BAND));
            }
          }
        });
    return result;
  }

  @Override
  public double[] transposeTimes(double[] r, LinearAlgebra algebra) {
    double[] result = Vectors.spread(numbers.transposeTimes(r, algebra), numberPlaces(), columns());
    forPasses(parts.length, algebra)
        .forEach(
            parts.length, b -> Vectors.put(parts[b].transposeTimes(r, algebra), places[b], result));
    return result;
  }

  @Override
  public double[] columnSquares(double[] weights, LinearAlgebra algebra) {
    double[] result =
        Vectors.spread(numbers.columnSquares(weights, algebra), numberPlaces(), columns());
    forPasses(parts.length, algebra)
        .forEach(
            parts.length, b -> Vectors.put(parts[b].squares(weights, algebra), places[b], result));
    return result;
  }

  @Override
  public TableMatrix selectColumns(int[] indices) {
    int[] sizes = new int[places.length];
    for (int j : indices) {
      sizes[blockOf[j]]++;
    }
    int[][] chosen = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    int[][] moved = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    int movedOnes = -1;
    for (int k = indices.length - 1; k >= 0; k--) {
      int b = blockOf[indices[k]];
      chosen[b][--sizes[b]] = indexOf[indices[k]];
      moved[b][sizes[b]] = k;
      movedOnes = indices[k] == ones ? k : movedOnes;
    }
    int[] kept = Vectors.where(places.length, b -> b == parts.length || chosen[b].length > 0);
    Indicators[] selected = new Indicators[kept.length - 1];
    Arrays.setAll(selected, b -> parts[kept[b]].select(chosen[kept[b]]));
    return new TableMatrix(
        selected,
        numbers.selectColumns(chosen[parts.length]),
        Arrays.stream(kept).mapToObj(b -> moved[b]).toArray(int[][]::new),
        movedOnes);
  }

  @Override
  public TableMatrix selectRows(int[] indices) {
    if (indices.length == rows()) {
      return this;
    }
    Indicators[] selected = new Indicators[parts.length];
    Arrays.setAll(
        selected,
        b ->
            new Indicators(
                parts[b].cells().selectRows(indices), parts[b].tables(), parts[b].backgrounds()));
    return new TableMatrix(selected, numbers.selectRows(indices), places, ones);
  }

  @Override
  public TableMatrix standardized(double[] centres, double[] scales, LinearAlgebra algebra) {
    int[] dominant = Vectors.where(columns(), j -> !isNumber(j) && cancels(j, centres[j]));
    if (dominant.length > 0) {
      return withNumbers(dominant).standardized(centres, scales, algebra);
    }
    Indicators[] result = new Indicators[parts.length];
    Arrays.setAll(
        result,
        b ->
            parts[b].standardized(
                Vectors.select(centres, places[b]), Vectors.select(scales, places[b])));
    return new TableMatrix(
        result,
        numbers.standardized(
            Vectors.select(centres, numberPlaces()),
            Vectors.select(scales, numberPlaces()),
            algebra),
        places,
        -1);
  }

  /** Whether the centred background all but undoes the column's greatest entry. */
  private boolean cancels(int column, double centre) {
    Indicators part = parts[blockOf[column]];
    SparseColumns tables = part.tables();
    int k = indexOf[column];
    double greatest =
        Vectors.largest(Arrays.copyOfRange(tables.values(), tables.starts()[k], tables.ends()[k]));
    return Math.abs(greatest + part.backgrounds()[k] - centre) < MIN_ABSENCE * greatest;
  }

  /** The same matrix with these indicators, which ascend, written out. */
  private TableMatrix withNumbers(int[] columns) {
    int[] others = Vectors.where(columns(), j -> Arrays.binarySearch(columns, j) < 0);
    TableMatrix rest = selectColumns(others);
    int[][] moved =
        Arrays.stream(rest.places)
            .map(block -> Vectors.select(others, block))
            .toArray(int[][]::new);
    int[] dense = IntStream.concat(Arrays.stream(numberPlaces()), Arrays.stream(columns)).toArray();
    moved[rest.parts.length] = dense;
    double[][] values =
        Vectors.table(dense.length, k -> k < numbers.columns() ? number(k) : column(dense[k]));
    return new TableMatrix(rest.parts, DenseMatrix.wrapColumns(rows(), values), moved, ones);
  }

  @Override
  public TableMatrix withOnes() {
    int[][] longer = places.clone();
    longer[parts.length] = Arrays.copyOf(numberPlaces(), numbers.columns() + 1);
    longer[parts.length][numbers.columns()] = columns();
    return new TableMatrix(parts, numbers.withOnes(), longer, columns());
  }

  @Override
  public double[][] gram(double[] weights, LinearAlgebra algebra) {
    return cross(
        this,
        numbers.columns() == 0 ? new double[0][] : numbers.gram(weights, algebra),
        weights,
        algebra);
  }

  @Override
  public double[][] gramColumns(int[] indices, double[] weights, LinearAlgebra algebra) {
    int[] own = Arrays.stream(indices).filter(this::isNumber).map(j -> indexOf[j]).toArray();
    return selectColumns(indices)
        .cross(
            this,
            own.length == 0 ? new double[0][] : numbers.gramColumns(own, weights, algebra),
            weights,
            algebra);
  }

  /**
   * Entry {@code [k][j]} is the weighted product of column k and the other's column j.
   *
   * @param ofNumbers the same for the two's numbers
   */
  @SuppressWarnings("ReferenceEquality")
  double[][] cross(
      TableMatrix other, double[][] ofNumbers, double[] weights, LinearAlgebra algebra) {
    boolean symmetric = other == this;
    double[][] result = new double[columns()][other.columns()];
    for (int k = 0; k < ofNumbers.length; k++) {
      Vectors.put(ofNumbers[k], other.numberPlaces(), result[numberPlaces()[k]]);
    }
    List<Runnable> tasks = new ArrayList<>();
    crossNumbers(other, weights, new Writer(result, true, symmetric), tasks, algebra.serial());
    if (!symmetric) {
      other.crossNumbers(this, weights, new Writer(result, false, true), tasks, algebra.serial());
    }
    for (int a = 0; a < parts.length; a++) {
      for (int b = 0; b < (symmetric ? a + 1 : other.parts.length); b++) {
        int left = a;
        int right = b;
        Writer writer = new Writer(result, true, symmetric && a != b);
        tasks.add(
            () -> {
              double[][] block = parts[left].cross(other.parts[right], weights, algebra);
              for (int k = 0; k < block.length; k++) {
                writer.put(places[left][k], other.places[right], block[k]);
              }
            });
      }
    }
    forPasses(2L * tasks.size(), algebra).forEach(tasks.size(), task -> tasks.get(task).run());
    return result;
  }

  /** Adds the tasks that multiply these numbers with the other's indicators. */
  private void crossNumbers(
      TableMatrix other,
      double[] weights,
      Writer writer,
      List<Runnable> tasks,
      LinearAlgebra algebra) {
    // A few indicators are quicker by a dense product each than by a histogram for each number.
    int few = Math.min(FEW_COLUMNS, numbers.columns() / FEW_COLUMNS);
    int[] wide = Vectors.where(other.parts.length, b -> other.places[b].length > few);
    Writer mirror =
        new Writer(writer.result, /* direct= */ writer.transposed, /* transposed= */ writer.direct);
    for (int b : Vectors.where(other.parts.length, part -> other.places[part].length <= few)) {
      for (int j : other.places[b]) {
        tasks.add(
            () ->
                mirror.put(
                    j,
                    numberPlaces(),
                    numbers.transposeTimes(Vectors.product(weights, other.column(j)), algebra)));
      }
    }
    for (int k = 0; wide.length > 0 && k < numbers.columns(); k++) {
      int index = k;
      tasks.add(
          () -> {
            double[] weighted = Vectors.product(weights, number(index));
            for (int b : wide) {
              writer.put(
                  numberPlaces()[index],
                  other.places[b],
                  other.parts[b].transposeTimes(weighted, algebra));
            }
          });
    }
  }

  /** Writes one column's products as they are, transposed, or both. */
  private record Writer(double[][] result, boolean direct, boolean transposed) {
    void put(int column, int[] others, double[] products) {
      if (direct) {
        Vectors.put(products, others, result[column]);
      }
      for (int k = 0; transposed && k < others.length; k++) {
        result[others[k]][column] = products[k];
      }
    }
  }

  /** Beside a matrix between rows, the indicators' entries are few. */
  @Override
  public double[][] rowGram(double[] weights, LinearAlgebra algebra) {
    int[] coded = Vectors.where(columns(), j -> !isNumber(j));
    SparseBuilder builder = SparseMatrix.builder();
    double[] backgrounds = new double[coded.length];
    for (int j = 0; j < coded.length; j++) {
      Entries entries = entries(coded[j]);
      backgrounds[j] = entries.background();
      for (int k = 0; k < entries.count(); k++) {
        builder.add(entries.row(k), j, entries.value(k) - backgrounds[j]);
      }
    }
    double[][] result =
        new SparseMatrix(rows(), builder.build(rows(), coded.length).stored(), backgrounds)
            .rowGram(Vectors.select(weights, coded), algebra);
    double[][] dense = numbers.rowGram(Vectors.select(weights, numberPlaces()), algebra);
    for (int i = 0; i < result.length; i++) {
      algebra.addScaled(1, dense[i], result[i]);
    }
    return result;
  }

  /** A row costs one look-up for each pair of its inputs. */
  @Override
  public double[] squaredNorms(double[][] directions, LinearAlgebra algebra) {
    double[] forms = new double[rows()];
    CodedMatrix[] codes = new CodedMatrix[parts.length];
    double[][][] images = new double[parts.length][][];
    for (int a = 0; a < parts.length; a++) {
      Indicators part = parts[a].compact();
      double[][] byCell = new double[part.cellCount()][directions.length];
      for (int k = 0; k < directions.length; k++) {
        double[] image = part.combine(directions[k], places[a]);
        for (int cell = 0; cell < image.length; cell++) {
          byCell[cell][k] = image[cell];
        }
      }
      codes[a] = part.codes();
      images[a] = byCell;
      List<LookUp> lookUps = new ArrayList<>();
      lookUps.add(
          new LookUp(codes[a], Vectors.of(byCell.length, c -> algebra.dot(byCell[c], byCell[c]))));
      for (int b = 0; b < a; b++) {
        int width = images[b].length;
        double[][] products = algebra.cross(images[b], byCell);
        double[] table = new double[byCell.length * width];
        for (int cell = 0; cell < byCell.length; cell++) {
          System.arraycopy(Vectors.scaled(2, products[cell]), 0, table, cell * width, width);
        }
        lookUps.add(new LookUp(codes[a].cross(codes[b]), table));
      }
      addAll(lookUps, forms, algebra);
    }
    // A pair of numbers is met from both sides, and a number and an indicator only from one.
    double[] counts = Vectors.of(columns(), j -> isNumber(j) ? 1 : 2);
    for (int from = 0; from < numbers.columns(); from += CHUNK) {
      int[] chunk =
          Arrays.copyOfRange(numberPlaces(), from, Math.min(numbers.columns(), from + CHUNK));
      double[][] shares =
          Vectors.table(
              chunk.length, j -> Vectors.of(directions.length, k -> directions[k][chunk[j]]));
      double[][] products =
          timesEach(
              Vectors.each(algebra.product(directions, shares), x -> Vectors.product(counts, x)),
              algebra);
      for (int j = 0; j < chunk.length; j++) {
        algebra.addProduct(1, number(from + j), products[j], forms);
      }
    }
    Arrays.setAll(forms, i -> Math.max(0, forms[i]));
    return forms;
  }

  @Override
  public Optional<Arrowhead> arrowhead() {
    for (int b = 0; b < parts.length; b++) {
      Indicators part = parts[b];
      int least = Math.max(Indicators.FEW_CELLS, columns()) / 2;
      int[] own = part.count() > least ? part.disjoint() : new int[0];
      double[] shifts = Vectors.select(part.backgrounds(), own);
      if (own.length > least && (ones >= 0 || Vectors.largest(shifts) == 0)) {
        int[] levels = Vectors.select(places[b], own);
        double[] marks = Vectors.spread(Vectors.filled(own.length, 1), levels, columns());
        int[] rest = Vectors.where(columns(), j -> marks[j] == 0);
        Indicators[] uncentred = parts.clone();
        uncentred[b] =
            new Indicators(
                part.cells(),
                part.tables(),
                Vectors.put(new double[own.length], own, part.backgrounds().clone()));
        return Optional.of(
            new Arrowhead(
                new TableMatrix(uncentred, numbers, places, ones), levels, rest, shifts, ones));
      }
    }
    return Optional.empty();
  }

  /** Keeps the backgrounds' share of the sum as one number, as a sparse matrix does. */
  @Override
  public Combination combination(double[] weights, LinearAlgebra algebra) {
    double[][] dense = Vectors.table(numbers.columns(), this::number);
    double[] totals = transposeTimes(weights, algebra);
    double totalWeight = Vectors.sum(weights);
    double[] weightedSum = new double[rows()];
    return new Combination() {
      private double storedTotal;
      private double constant;

      @Override
      public void add(int column, double amount) {
        double background = 0;
        if (isNumber(column)) {
          algebra.addProduct(amount, weights, dense[indexOf[column]], weightedSum);
        } else {
          parts[blockOf[column]].addTo(indexOf[column], amount, weights, weightedSum);
          background = parts[blockOf[column]].backgrounds()[indexOf[column]];
        }
        storedTotal += amount * (totals[column] - background * totalWeight);
        constant += amount * background;
      }

      @Override
      public double dot(int column) {
        int k = indexOf[column];
        return constant * totals[column]
            + (isNumber(column)
                ? algebra.dot(dense[k], weightedSum)
                : parts[blockOf[column]].dot(k, weightedSum)
                    + parts[blockOf[column]].backgrounds()[k] * storedTotal);
      }
    };
  }
}
