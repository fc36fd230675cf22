package org.onsager.app.read;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.onsager.app.io.Options;
import org.onsager.app.read.ColumnFaults.Cure;
import org.onsager.app.read.ColumnFaults.Fault;
import org.onsager.app.read.Identifiers.Census;
import org.onsager.core.Message;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.row.Amount;
import org.onsager.scorer.row.DateStyle;
import org.onsager.scorer.row.IsoDates;
import org.onsager.scorer.row.Levels;

/** Collects one column of numbers, dates or words. A mix is a fault, which is told at the end. */
final class ColumnCollector {
  /** So many different words among numbers may be a file's own ways to say "missing". */
  private static final int MAX_MISSING_WORDS = 3;

  /** What a column may hold. */
  enum Content {
    /** Numbers, dates or words. */
    INPUT,
    /** Numbers or words. */
    LABELS,
    NUMBERS,
    /** Declared a category, so that numbers and dates are levels too. */
    LEVELS
  }

  /** How many cells were of each kind. */
  record Kinds(long numbers, long dates, long words) implements Serializable {
    Kinds plus(Kinds other) {
      return new Kinds(numbers + other.numbers, dates + other.dates, words + other.words);
    }
  }

  private record Cell(Place place, String text) {}

  private final String name;
  private final int index;
  private final NumberReader reader;
  private final MissingCells missing;
  private final Content content;
  private final DoubleList values = new DoubleList();
  private final BitSet gaps = new BitSet();

  /** By each spelling, and by {@link Levels#key}. */
  private final Map<String, Integer> codes = new LinkedHashMap<>();

  private final Map<String, Integer> codesByKey = new HashMap<>();
  private final List<String> levels = new ArrayList<>();
  private final Spellings repeated = new Spellings();

  private long numbers;
  private long dates;
  private long words;
  private @Nullable Cell firstNumber;
  private @Nullable Cell firstDate;
  private @Nullable Cell firstWord;

  /** The first number other than 0 that has no unit. */
  private @Nullable Cell firstBare;

  /** Present once a number was written for people; empty text while none has had a unit. */
  private @Nullable String unit;

  /** The spellings of the numbers that have leading zeros. */
  private final Map<Double, String> padded = new HashMap<>();

  private final DateCollector calendar;

  /** How many spellings of words, and of codes, it holds at most. */
  private int limit = Integer.MAX_VALUE;

  private boolean overflowed;
  private boolean negatives;
  private boolean fractions;
  private double last = Double.NaN;

  /** One that a person would take for a number. */
  private @Nullable Cell firstFormatted;

  private @Nullable Cell firstGap;

  ColumnCollector(
      String name,
      int index,
      NumberReader reader,
      MissingCells missing,
      Content content,
      DateCollector calendar) {
    this.calendar = calendar;
    this.name = name;
    this.index = index;
    this.reader = reader;
    this.missing = missing;
    this.content = content;
  }

  int index() {
    return index;
  }

  int levelCount() {
    return levels.size();
  }

  Content content() {
    return content;
  }

  /** Bounds the memory that its words take. Beyond so many, it tells them apart no longer. */
  void limitSpellings(int most) {
    limit = most;
  }

  /** Whether it has met more spellings than its limit. */
  boolean hasOverflowed() {
    return overflowed;
  }

  void reserve(int rows) {
    values.reserve(rows);
  }

  /**
   * Takes the current row's cell, and returns its number, its level's code, or NaN if it has
   * neither.
   *
   * @param matters whether a missing cell is worth telling of, as it is not in a row without weight
   */
  double take(CurrentRow row, boolean matters) {
    RecordCells cells = row.cells();
    int known = words > 0 && !holdsQuantities() ? cells.find(index, repeated) : -1;
    if (known >= 0) {
      words++;
      values.add(known);
      last = known;
      return known;
    }
    boolean asText =
        content == Content.LEVELS || (content == Content.INPUT && calendar.hasGivenPattern());
    double value = asText ? Double.NaN : missing.number(cells, index);
    if (Double.isNaN(value)) {
      value = takeText(row, cells.text(index), matters);
      gaps.set(values.size(), Double.isNaN(value));
    } else {
      countNumber(row, value);
    }
    values.add(value);
    last = value;
    return value;
  }

  /** What {@link #take} returned last. */
  double last() {
    return last;
  }

  private void countNumber(CurrentRow row, double value) {
    countQuantity(row, value);
    firstBare = firstBare == null && value != 0 ? here(row) : firstBare;
    if (content == Content.INPUT && row.cells().isPadded(index) && padded.size() < limit) {
      padded.putIfAbsent(value, row.cells().text(index));
    }
  }

  private void countQuantity(CurrentRow row, double value) {
    firstNumber = numbers++ == 0 ? here(row) : firstNumber;
    negatives |= value < 0;
    fractions |= value != Math.rint(value);
  }

  private double takeText(CurrentRow row, String text, boolean matters) {
    Integer code = row.cells().isNull(index) ? null : codes.get(text);
    if (code == null) {
      if (missing.contains(row.cells(), index)) {
        firstGap = firstGap == null && matters ? here(row) : firstGap;
        return Double.NaN;
      }
      double quantity = content == Content.LEVELS ? Double.NaN : takeQuantity(row, text);
      if (!Double.isNaN(quantity)) {
        return quantity;
      }
      code = newSpelling(row, text);
    } else {
      repeated.put(text, code, codes.size());
    }
    words++;
    return holdsQuantities() ? Double.NaN : code;
  }

  /** A date, a number that was first tried as one, or an amount; else NaN. */
  private double takeQuantity(CurrentRow row, String text) {
    double days = content == Content.INPUT ? calendar.take(values.size(), text) : Double.NaN;
    if (!Double.isNaN(days)) {
      firstDate = dates++ == 0 ? here(row) : firstDate;
      return days;
    }
    double number = missing.number(row.cells(), index);
    if (!Double.isNaN(number)) {
      countNumber(row, number);
      return number;
    }
    String own = Amount.unitOf(text);
    String common = unit == null || unit.isEmpty() ? own : unit;
    double amount = reader.amount(text, common);
    if (!Double.isNaN(amount)) {
      unit = common;
      countQuantity(row, amount);
    }
    return amount;
  }

  private int newSpelling(CurrentRow row, String text) {
    firstWord = firstWord == null ? here(row) : firstWord;
    if (content != Content.LEVELS && firstFormatted == null && Cells.looksNumeric(text)) {
      firstFormatted = here(row);
    }
    if ((holdsQuantities() || firstFormatted != null)
        && codes.size() > MAX_MISSING_WORDS
        && (content != Content.INPUT || Cells.looksLikeQuantity(text))) {
      // The column is lost unless it is an identifier, and this word does not make it one.
      return 0;
    }
    if (codes.size() == limit) {
      overflowed = true;
      return 0;
    }
    int code = codesByKey.computeIfAbsent(Levels.key(text), key -> levels.size());
    codes.put(text, code);
    if (code == levels.size()) {
      levels.add(text);
    } else {
      levels.set(code, Cells.LEVEL_NAME.apply(levels.get(code), text));
    }
    return code;
  }

  private boolean holdsQuantities() {
    return numbers + dates > 0 || content == Content.NUMBERS;
  }

  private Cell here(CurrentRow row) {
    return new Cell(row.place(), row.cells().text(index));
  }

  /** The rows without a value. */
  BitSet gaps() {
    return gaps;
  }

  /** Whether it has any text that is neither a number nor a date. */
  boolean hasWords() {
    return words > 0;
  }

  /** Whether its kind and its name leave it open that it is an identifier. */
  boolean mayIdentify() {
    return content != Content.NUMBERS
        && (words > 0 || holdsCodes() || (numbers > 0 && dates == 0 && Identifiers.isName(name)));
  }

  /**
   * Whether it is an {@linkplain Identifiers identifier}, if it {@linkplain #mayIdentify may be}.
   */
  boolean identifies(Census census) {
    return (words == 0 && Identifiers.isName(name) && !fractions && census.numbersRows())
        || ((words > 0 || holdsCodes()) && census.isText());
  }

  /** Some serial numbers and hashes have no letter. The census of such a mix is of all rows. */
  boolean isMixed() {
    return words > 0 && (holdsQuantities() || firstFormatted != null);
  }

  /**
   * Its census in these rows.
   *
   * @param counts how many rows each of the file's stands for
   */
  Census census(BitSet rows, IntToDoubleFunction counts) {
    double[] all = values.joined();
    if (isMixed()) {
      return mixedCensus(all.length, levels.stream().filter(this::isTelling).count());
    }
    if (words > 0) {
      return censusOfWords(all, rows, counts);
    }
    int[] present = rows.stream().filter(i -> !gaps.get(i)).toArray();
    double[] distinct = Vectors.distinct(Vectors.select(all, present));
    return new Census(
        Math.round(rows.stream().mapToDouble(counts).sum()),
        Math.round(Arrays.stream(present).mapToDouble(counts).sum()),
        present.length,
        distinct.length,
        distinct.length == 0 ? 0 : distinct[distinct.length - 1] - distinct[0]);
  }

  private Census censusOfWords(double[] all, BitSet rows, IntToDoubleFunction counts) {
    BitSet occurring = new BitSet();
    double total = 0;
    double present = 0;
    long cells = 0;
    for (int i = rows.nextSetBit(0); i >= 0; i = rows.nextSetBit(i + 1)) {
      double count = counts.applyAsDouble(i);
      total += count;
      if (!Double.isNaN(all[i])) {
        present += count;
        cells++;
        occurring.set((int) all[i]);
      }
    }
    long telling = occurring.stream().filter(code -> isTelling(levels.get(code))).count();
    return new Census(Math.round(total), Math.round(present), cells, telling, 0);
  }

  Census mixedCensus(long rows, long distinct) {
    long present = numbers + dates + words;
    return new Census(rows, present, present, distinct, 0);
  }

  /** A number or a date in a form that is not read does not make an identifier. */
  private boolean isTelling(String word) {
    return content == Content.LEVELS || !Cells.looksLikeQuantity(word);
  }

  /** What a census of words counts this row's cell as, if anything. */
  Optional<String> censusWord(CurrentRow row) {
    return Optional.of(row.cells().text(index))
        .filter(text -> !missing.contains(row.cells(), index) && isTelling(text))
        .map(Levels::key);
  }

  /**
   * A count that rises with each cell that tells it something new, and with no other. A collector
   * that takes only those cells reads the column alike, so every new state must be counted here.
   */
  int knowledge() {
    return known(firstNumber)
        + known(firstDate)
        + known(firstWord)
        + known(firstBare)
        + known(firstFormatted)
        + known(firstGap)
        + (unit == null ? 0 : 1 + unit.length())
        + (overflowed ? 1 : 0)
        + (negatives ? 1 : 0)
        + (fractions ? 1 : 0)
        + codes.size()
        + padded.size()
        + calendar.knowledge()
        + missing.spellings();
  }

  private static int known(@Nullable Cell cell) {
    return cell == null ? 0 : 1;
  }

  Kinds kinds() {
    return new Kinds(numbers, dates, words);
  }

  /** The cells that it took stand for so many. A kind that it did not find stays absent. */
  void standFor(Kinds all) {
    numbers = numbers == 0 ? 0 : Math.max(numbers, all.numbers());
    dates = dates == 0 ? 0 : Math.max(dates, all.dates());
    words = words == 0 ? 0 : Math.max(words, all.words());
  }

  /** Frees the rows so far, and keeps what they told of the column. It cannot be finished then. */
  void forgetRows() {
    values.drain();
    gaps.clear();
    calendar.forgetRows();
  }

  /** The words by their codes. */
  List<String> levels() {
    return List.copyOf(levels);
  }

  /** How another reader gets the values that {@link #column} takes. It must be no mixture. */
  Feature provisional() {
    return levels.isEmpty()
        ? new Feature.Numeric(name, 0, dates > 0, false, false, Optional.empty())
        : new Feature.Category(name, levels, Collections.nCopies(levels.size(), 0.0), false);
  }

  /** Whether its numbers are all whole, and some have leading zeros, as postal codes do. */
  boolean holdsCodes() {
    return !padded.isEmpty() && unit == null && dates == 0 && !negatives && !fractions;
  }

  /** How its numbers are written, unless plainly. */
  Optional<Amount> amount() {
    return Optional.ofNullable(unit).map(reader::amounts);
  }

  /** How its dates are written, unless as ISO dates in UTC. */
  Optional<DateStyle> dateStyle() {
    return Optional.of(calendar.style()).filter(style -> dates > 0 && !style.equals(DateStyle.ISO));
  }

  /** Each row's number so far. */
  double[] numbers() {
    return values.joined();
  }

  String name() {
    return name;
  }

  /** Whether the column holds words without having been declared a category. */
  boolean foundWords() {
    return content != Content.LEVELS && words > 0;
  }

  boolean isEmpty() {
    return numbers + dates + words == 0;
  }

  /** The fault of a column that mixes kinds of cells, or has numbers that cannot be read. */
  Optional<Fault> mixture() {
    if (firstNumber != null && firstDate != null) {
      return Optional.of(
          dates < numbers
              ? stray(firstDate, reader.problem(firstDate.text()))
              : stray(firstNumber, Dates.problem(firstNumber.text(), calendar.style())));
    }
    if (firstFormatted != null) {
      String text = firstFormatted.text();
      boolean date = dates > 0 || Dates.resembles(text);
      return Optional.of(
          stray(
              firstFormatted, date ? Dates.problem(text, calendar.style()) : reader.problem(text)));
    }
    if (firstWord == null || !holdsQuantities()) {
      return doubt();
    }
    Message problem =
        dates > 0
            ? Dates.problem(firstWord.text(), calendar.style())
            : reader.problem(firstWord.text());
    List<String> strays = List.copyOf(codes.keySet());
    if (strays.size() > MAX_MISSING_WORDS
        || words > numbers + dates
        || !strays.stream().allMatch(word -> word.matches("[^\",\\p{Cc}]{1,40}"))) {
      Cell other = firstNumber != null ? firstNumber : firstDate;
      if (other != null) {
        problem =
            Message.format("%s Row %s holds one.", problem.mend(""), other.place().row())
                .mend("Correct whichever is wrong.");
      }
      return Optional.of(stray(firstWord, problem));
    }
    Message mended =
        problem.mend("Correct it or, if it means missing, pass %s.", missing.including(strays));
    return Optional.of(
        new Fault(
            Optional.of(firstWord.place()), stray(firstWord, mended).problem(), Cure.NA, strays));
  }

  /** The fault of cells that can all be read, but in two ways. */
  private Optional<Fault> doubt() {
    if ("%".equals(unit) && firstBare != null) {
      return Optional.of(
          stray(
              firstBare,
              Message.format(
                      "%s has no %, as others in its column do, so it may be a share or a"
                          + " percentage.",
                      Cells.quoted(firstBare.text()))
                  .mend("Write them all alike.")));
    }
    return calendar
        .ambiguity()
        .map(problem -> new Fault(Objects.requireNonNull(firstDate).place(), problem, Cure.NONE));
  }

  private Fault stray(Cell cell, Message problem) {
    return new Fault(
        cell.place(),
        content == Content.NUMBERS
            ? problem
            : problem.mendFurther(
                "If the column holds categories or identifiers, name it in %s or %s.",
                Options.CATEGORICAL, Options.IGNORE),
        content == Content.INPUT ? Cure.IGNORE : Cure.NONE);
  }

  /** The first missing cell, as an error. */
  Optional<Fault> gap() {
    return Optional.ofNullable(firstGap)
        .map(
            cell -> new Fault(cell.place(), missing.problem(cell.text(), words > 0), Cure.MISSING));
  }

  /** A notice if NA was taken for missing among codes of two capitals, where it may be Namibia. */
  Optional<Message> doubtfulGap() {
    if (firstGap == null || !firstGap.text().equals("NA") || !missing.isUsual() || words == 0) {
      return Optional.empty();
    }
    long capitals = levels.stream().filter(level -> level.matches("[A-Z]{2}")).count();
    Message notice =
        Message.format(
            "'NA' in the column '%s' was read as missing.%s", name(), missing.asLevel("NA"));
    return 2 * capitals > levels.size() ? Optional.of(notice) : Optional.empty();
  }

  /** The column in the given rows, with only the levels that occur there. It must be no mixture. */
  Column finish(int[] rows) {
    double[] all = values.drain();
    calendar.settle(all);
    return column(rows.length == all.length ? all : Vectors.select(all, rows));
  }

  /** The column of these numbers, days or codes of words, which it may change in place. */
  Column column(double[] kept) {
    if (holdsCodes() && levels.isEmpty()) {
      double[] distinct = Vectors.distinct(kept);
      Arrays.setAll(
          kept, i -> Double.isNaN(kept[i]) ? Double.NaN : Arrays.binarySearch(distinct, kept[i]));
      return new Column(
          name(),
          kept,
          Arrays.stream(distinct)
              .mapToObj(code -> padded.getOrDefault(code, Long.toString((long) code)))
              .toList());
    }
    if (levels.isEmpty()) {
      return new Column(name(), kept, List.of(), dates > 0);
    }
    if (content == Content.INPUT && Dates.areMonths(levels)) {
      double[] days = levels.stream().mapToDouble(IsoDates::daysOrMonth).toArray();
      Arrays.setAll(kept, i -> Double.isNaN(kept[i]) ? Double.NaN : days[(int) kept[i]]);
      return new Column(name(), kept, List.of(), true);
    }
    BitSet occurring = new BitSet();
    for (double code : kept) {
      if (!Double.isNaN(code) && !occurring.get((int) code)) {
        occurring.set((int) code);
      }
    }
    List<String> sorted = Cells.sorted(occurring.stream().mapToObj(levels::get).toList());
    int[] positions = new int[levels.size()];
    for (int k = 0; k < sorted.size(); k++) {
      positions[Objects.requireNonNull(codes.get(sorted.get(k)))] = k;
    }
    for (int i = 0; i < kept.length; i++) {
      kept[i] = Double.isNaN(kept[i]) ? Double.NaN : positions[(int) kept[i]];
    }
    return new Column(name(), kept, sorted);
  }
}
