package org.onsager.app.read;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;

/**
 * The first records of a file, split in one way. The right way is the one that shows a header with
 * the wanted names, above rows of the same width.
 *
 * @param title how many records that are not blank precede the table
 * @param header a name for each column, which is empty above row names
 * @param rows those below the header that are not blank
 * @param matches how many of the wanted names the header has
 */
record Preview(
    Splitting splitting, int title, List<String> header, List<List<String>> rows, long matches) {
  static final int MAX_RECORDS = 200;

  private static final List<Character> DELIMITERS = List.of('\t', ';', ',', '|');
  private static final int MIN_TIMES = 10;
  private static final Pattern WHOLE = Pattern.compile("\\d+");
  private static final Pattern SPACED_THOUSANDS =
      Pattern.compile("[-+]?\\d{1,3}( \\d{3})+(\\.\\d+)?");

  static Preview of(DataFile file, String sample, Collection<String> wanted) {
    Function<Splitting, Preview> by = way -> of(file, way, split(sample, way), wanted);
    boolean headed = file.header().orElse(true);
    Preview best =
        file.delimiter().map(List::of).orElseGet(() -> candidates(sample)).stream()
            .map(mark -> by.apply(new Delimited(mark, false)))
            .max(
                Comparator.comparingLong(Preview::matches)
                    .thenComparing(preview -> preview.matches() > 0 || preview.header().size() > 1)
                    .thenComparingLong(Preview::agreement)
                    // Without names, the wider split may be one at decimal commas.
                    .thenComparingInt(preview -> headed ? preview.header().size() : 0))
            .orElseThrow();
    boolean spaceNamed = file.delimiter().equals(Optional.of(' '));
    boolean mixed = best.hasSpacedNumbers();
    boolean doubtful =
        mixed
            || (headed && best.matches() < wanted.size())
            || (best.matches() == 0 && best.header().size() <= 1)
            || (best.splitting().mark() == '\t' && best.agreement() < best.rows().size());
    if (spaceNamed || (file.delimiter().isEmpty() && doubtful && sample.indexOf(' ') >= 0)) {
      Preview spaced = spaced(sample, headed, by);
      if (spaced.beats(best, spaceNamed) || (mixed && spaced.refines(best))) {
        if (FixedWidth.isWrapped(sample)) {
          throw InvalidInputException.of(
              "%s holds a table that was printed in several blocks of columns. Print it with"
                  + " options(width = 10000), or save it as CSV.",
              file);
        }
        best = spaced;
      }
    }
    return best;
  }

  /** Delimiters that do not occur all give the same preview, so the first stands for them. */
  private static List<Character> candidates(String sample) {
    List<Character> absent = DELIMITERS.stream().filter(mark -> sample.indexOf(mark) < 0).toList();
    return DELIMITERS.stream().filter(mark -> absent.indexOf(mark) <= 0).toList();
  }

  /** By runs of spaces, unless the columns line up and then show that some cells hold spaces. */
  private static Preview spaced(String sample, boolean headed, Function<Splitting, Preview> by) {
    Preview runs = by.apply(Delimited.SPACES);
    return (headed ? FixedWidth.of(sample) : Optional.<FixedWidth>empty())
        .map(by)
        .filter(fixed -> fixed.matches() >= runs.matches() && fixed.title() <= runs.title())
        .filter(fixed -> !fixed.rows().equals(runs.rows()) || !fixed.header().equals(runs.header()))
        .filter(
            fixed ->
                fixed.header().get(0).isEmpty()
                    || runs.header().get(0).isEmpty()
                    || runs.agreement() < runs.rows().size())
        .orElse(runs);
  }

  /** Whether this split at spaces is better than one at a delimiter, which wins a tie. */
  private boolean beats(Preview other, boolean spaceNamed) {
    if (spaceNamed) {
      return matches >= other.matches
          && (agreement() > other.agreement() || filled(header) < other.header.size() - 1);
    }
    if (other.header.size() > 1
        && other.agreement() == other.rows.size()
        && other.agreement() > 0) {
      // A regular table yields only to another that shows more of the names.
      return matches > other.matches && header.size() > 1 && agreement() == rows.size();
    }
    return header.size() > 1
        && (matches > other.matches
            || (matches == other.matches && agreement() >= other.agreement()));
  }

  /** Whether some column between tabs holds several numbers in most rows. */
  private boolean hasSpacedNumbers() {
    IntToLongFunction spaced =
        j -> rows.stream().filter(row -> j < row.size() && areNumbers(row.get(j))).count();
    return splitting.mark() == '\t'
        && IntStream.range(0, header.size())
            .mapToLong(spaced)
            .anyMatch(count -> 2 * count > rows.size());
  }

  /** Several, that is, and not one with spaces between its thousands. */
  private static boolean areNumbers(String cell) {
    return cell.indexOf(' ') > 0
        && !SPACED_THOUSANDS.matcher(cell).matches()
        && Splitter.on(' ')
            .omitEmptyStrings()
            .splitToStream(cell)
            .allMatch(word -> Numbers.parse(word).isPresent());
  }

  /** Whether this is a regular table under the same header, with a name for each further column. */
  private boolean refines(Preview other) {
    return title == other.title
        && matches >= other.matches
        && agreement() == rows.size()
        && header.size() - filled(header) <= other.header.size() - filled(other.header);
  }

  private static List<List<String>> split(String sample, Splitting splitting) {
    List<List<String>> records = new ArrayList<>();
    try {
      Iterator<RecordCells> cells =
          splitting.records(new BufferedReader(new StringReader(sample)), 0);
      while (records.size() < MAX_RECORDS && cells.hasNext()) {
        RecordCells record = cells.next();
        if (!record.isBlank()) {
          records.add(record.texts());
        }
      }
    } catch (MalformedRecordException e) {
      // Either the delimiter is wrong, or the full pass will report the line.
    }
    return records;
  }

  /** Finds the table among records that are not blank. */
  static Preview of(
      DataFile file, Splitting splitting, List<List<String>> records, Collection<String> names) {
    if (records.isEmpty()) {
      return new Preview(splitting, 0, List.of(""), List.of(), 0);
    }
    long usual =
        records.stream()
            .map(Preview::filled)
            .sorted()
            .skip(records.size() / 2)
            .findFirst()
            .orElseThrow();
    if (!file.header().orElse(true)) {
      return headless(splitting, records, usual);
    }
    Set<String> wanted = names.stream().map(Header::key).collect(Collectors.toSet());
    boolean runs = splitting.equals(Delimited.SPACES);
    int title = 0;
    long bestScore = -1;
    boolean bestIsFull = false;
    for (int i = 0; i < records.size() && bestScore < 2L * wanted.size() + 1; i++) {
      List<String> record = records.get(i);
      List<List<String>> below = records.subList(i + 1, records.size());
      // A title fills few cells, even if a spreadsheet has padded it; between spaces, any number.
      boolean full =
          runs
              ? !below.isEmpty() && headsWords(record, below.get(0), usual)
              : 2 * filled(record) > usual;
      long score = (runs && !full ? 0 : 2 * namesIn(record, wanted)) + (full ? 1 : 0);
      // A value that is spelled as a wanted name does not make its row the header.
      if (score > bestScore
          && !(bestIsFull
              && Math.abs(records.get(title).size() - record.size()) <= (runs ? 1 : 0)
              && HeaderRow.looksLikeData(record, below))) {
        bestScore = score;
        bestIsFull = full;
        title = i;
      }
    }
    List<List<String>> rows = records.subList(title + 1, records.size());
    List<String> header = records.get(title);
    return new Preview(
        splitting, title, columnNames(header, rows, splitting), rows, namesIn(header, wanted));
  }

  /** Whether a line has a word for each column, but for row names or a leading #. */
  private static boolean headsWords(List<String> record, List<String> next, long usual) {
    long surplus = record.size() - (record.get(0).equals("#") ? 1 : 0) - usual;
    return (surplus == 0 || surplus == -1)
        && !next.get(0).startsWith("#")
        && (!record.get(0).startsWith("#") || next.stream().anyMatch(Cells::looksNumeric));
  }

  /** Only a comment, or a lone cell above wider rows, is a title here. */
  private static Preview headless(Splitting splitting, List<List<String>> records, long usual) {
    int title = 0;
    while (title + 1 < records.size()
        && records.get(title).size() != records.get(records.size() - 1).size()
        && (records.get(title).get(0).startsWith("#")
            || (records.get(title).size() == 1 && usual > 1))) {
      title++;
    }
    List<List<String>> rows = records.subList(title, records.size());
    // Delimiters at the ends of the lines make no column.
    List<String> names = new ArrayList<>(Collections.nCopies(rows.get(0).size(), ""));
    boolean named = false;
    for (int j = names.size() - 1; j >= 0; j--) {
      int column = j;
      named =
          named || rows.stream().anyMatch(row -> column < row.size() && !row.get(column).isEmpty());
      names.set(j, named ? Integer.toString(j + 1) : "");
    }
    return new Preview(splitting, title, names, rows, 0);
  }

  private static long filled(List<String> record) {
    return record.stream().filter(cell -> !cell.isEmpty()).count();
  }

  private static long namesIn(List<String> record, Set<String> wanted) {
    return record.stream().map(Header::key).filter(wanted::contains).distinct().count();
  }

  private long agreement() {
    if (splitting.mark() == ',' && header.size() == 2 && header.get(0).isEmpty()) {
      // Row names and one column may as well be one column with decimal commas.
      return 0;
    }
    return rows.stream().filter(row -> row.size() == header.size()).count();
  }

  /**
   * The header with a cell for each column. R gives none to its row names, which are distinct
   * words, whole numbers or ascending times. Between commas these must be 1, 2, 3, since any other
   * surplus cell may be half of a decimal comma. NumPy writes a # before the names.
   */
  private static List<String> columnNames(
      List<String> header, List<List<String>> rows, Splitting splitting) {
    int width = header.size();
    if (rows.isEmpty()) {
      return header;
    }
    if (splitting.mark() == ' ' && header.get(0).equals("#") && rows.get(0).size() == width - 1) {
      return header.subList(1, width);
    }
    IntPredicate numbered =
        i ->
            splitting.mark() == ','
                ? rows.get(i).get(0).equals(Integer.toString(i + 1))
                : WHOLE.matcher(rows.get(i).get(0)).matches() || ascends(rows, i);
    boolean rowNames =
        rows.stream().allMatch(row -> row.size() == width + 1 && !row.get(width).isEmpty())
            && rows.stream().map(row -> row.get(0)).distinct().count() == rows.size()
            && (rows.stream().noneMatch(row -> Cells.looksNumeric(row.get(0)))
                || IntStream.range(0, rows.size()).allMatch(numbered));
    return rowNames ? Stream.concat(Stream.of(""), header.stream()).toList() : header;
  }

  private static boolean ascends(List<List<String>> rows, int i) {
    IntToDoubleFunction name = k -> Numbers.parse(rows.get(k).get(0)).orElse(Double.NaN);
    return rows.size() >= MIN_TIMES
        && (i == 0 || name.applyAsDouble(i - 1) < name.applyAsDouble(i));
  }
}
