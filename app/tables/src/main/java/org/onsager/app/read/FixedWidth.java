package org.onsager.app.read;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.read.MalformedRecordException.Kind;

/**
 * Cells that end where their columns' names do, as R and pandas print a table. Unlike cells between
 * runs of spaces, these may hold spaces themselves, or nothing.
 *
 * @param cuts where each cell but the last ends
 * @param headerLine counted from 1; the lines above it are not split
 */
record FixedWidth(List<Integer> cuts, int headerLine) implements Splitting {
  private static final int MAX_TITLE_LINES = 20;
  private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

  /** The columns that the sample's lines share, if any do. */
  static Optional<FixedWidth> of(String sample) {
    if (sample.indexOf('"') >= 0 || sample.indexOf('\t') >= 0) {
      return Optional.empty();
    }
    List<String> lines = sample.lines().map(String::stripTrailing).toList();
    return IntStream.range(0, Math.min(MAX_TITLE_LINES, lines.size()))
        .mapToObj(at -> under(lines, at))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static Optional<FixedWidth> under(List<String> lines, int at) {
    String header = lines.get(at);
    List<String> rows = lines.stream().skip(at + 1L).filter(row -> !row.isEmpty()).toList();
    if (rows.stream().anyMatch(row -> row.length() > header.length())
        || 2 * rows.stream().filter(row -> row.length() == header.length()).count()
            <= rows.size()) {
      return Optional.empty();
    }
    IntPredicate gutter = p -> rows.stream().allMatch(row -> isGap(row, p));
    int indent = header.length() - header.stripLeading().length();
    // The longest row name may have gutters of its own, so each is tried.
    List<List<Integer>> afterRowNames =
        IntStream.range(1, indent)
            .filter(gutter)
            .filter(p -> rows.stream().noneMatch(row -> isGap(row, 0)))
            .filter(
                p -> rows.stream().map(row -> part(row, 0, p)).distinct().count() == rows.size())
            .mapToObj(List::of)
            .toList();
    List<Integer> afterNames =
        IntStream.range(1, header.length())
            .filter(p -> isGap(header, p) && !isGap(header, p - 1))
            // One space may also lie within a name, above cells that are short enough.
            .filter(p -> isGap(header, p + 1) || mostEndAt(rows, p))
            .filter(gutter)
            .boxed()
            .toList();
    return (afterRowNames.isEmpty() ? Stream.of(List.<Integer>of()) : afterRowNames.stream())
        .map(first -> Stream.concat(first.stream(), afterNames.stream()).toList())
        .filter(cuts -> !cuts.isEmpty())
        .map(cuts -> new FixedWidth(cuts, at + 1))
        .filter(
            columns ->
                Stream.concat(Stream.of(header), rows.stream())
                    .flatMap(line -> columns.split(line).stream())
                    .noneMatch(FixedWidth::isSeveralCells))
        .min(Comparator.comparingLong(columns -> columns.wordsUnder(indent, rows)));
  }

  /** How many different words a column has. A piece of a row name would make one more. */
  private long wordsUnder(int position, List<String> rows) {
    int column = (int) cuts.stream().filter(cut -> cut < position).count();
    return rows.stream()
        .map(row -> split(row).get(column))
        .filter(cell -> !Cells.looksNumeric(cell))
        .distinct()
        .count();
  }

  /** The others may be empty, or end in a space. */
  private static boolean mostEndAt(List<String> rows, int position) {
    return 2 * rows.stream().filter(row -> !isGap(row, position - 1)).count() > rows.size();
  }

  private static boolean isSeveralCells(String cell) {
    return cell.contains("  ")
        || (cell.contains(" ") && WORDS.splitToStream(cell).allMatch(Cells::looksNumeric));
  }

  /** Whether R has printed a wide table in blocks, each with a header and the same row names. */
  static boolean isWrapped(String sample) {
    List<String> lines = sample.lines().filter(line -> !line.isBlank()).toList();
    IntPredicate header =
        i ->
            isGap(lines.get(i), 0)
                && !isGap(lines.get(i + 1), 0)
                && WORDS.splitToStream(lines.get(i)).noneMatch(Cells::looksNumeric);
    List<String> firstNames =
        IntStream.range(0, lines.size() - 1)
            .filter(header)
            .mapToObj(i -> WORDS.split(lines.get(i + 1)).iterator().next())
            .toList();
    return firstNames.size() > 1 && Set.copyOf(firstNames).size() == 1;
  }

  private static boolean isGap(String line, int position) {
    return position >= line.length() || line.charAt(position) == ' ';
  }

  private static String part(String line, int from, int to) {
    return line.substring(Math.min(from, line.length()), Math.min(to, line.length())).strip();
  }

  private List<String> split(String line) {
    return IntStream.rangeClosed(0, cuts.size())
        .mapToObj(
            j ->
                part(
                    line,
                    j == 0 ? 0 : cuts.get(j - 1),
                    j == cuts.size() ? line.length() : cuts.get(j)))
        .toList();
  }

  @Override
  public char mark() {
    return ' ';
  }

  @Override
  public Iterator<RecordCells> records(BufferedReader text, int width) {
    CellBuffer cells = new CellBuffer();
    return text.lines()
        .<RecordCells>map(
            line -> {
              cells.begin(cells.line() + 1);
              boolean title = cells.line() < headerLine;
              if (!title && !cuts.stream().allMatch(cut -> isGap(line, cut))) {
                throw new MalformedRecordException(Kind.MISALIGNED, cells.line(), 0);
              }
              for (String cell : title ? List.of(line) : split(line)) {
                cells.add(cell.toCharArray(), 0, cell.length());
              }
              return cells;
            })
        .iterator();
  }
}
