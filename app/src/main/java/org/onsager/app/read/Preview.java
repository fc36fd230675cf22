package org.onsager.app.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;

/**
 * The first records of a file, split at one delimiter. The right delimiter is the one that shows a
 * header with the wanted names, above rows of the same width.
 *
 * @param records those that are not blank
 * @param headerIndex how many records of title precede the header
 * @param matches how many of the wanted names the header has
 */
record Preview(char delimiter, List<List<String>> records, int headerIndex, long matches) {
  private static final List<Character> DELIMITERS = List.of('\t', ';', ',', '|');
  static final int MAX_RECORDS = 200;

  static Preview of(DataFile file, String sample, Collection<String> wanted) {
    Preview best =
        file.delimiter().map(List::of).orElseGet(() -> candidates(sample)).stream()
            .map(delimiter -> of(delimiter, split(sample, delimiter), wanted))
            .max(
                Comparator.comparingLong(Preview::matches)
                    .thenComparing(preview -> preview.matches() > 0 || preview.header().size() > 1)
                    .thenComparingLong(Preview::agreement)
                    .thenComparingInt(preview -> preview.header().size()))
            .orElseThrow();
    if (best.header().isEmpty()) {
      throw new InvalidInputException(file + " has no header that can be read. Check its quotes.");
    }
    return best;
  }

  /** Delimiters that do not occur all give the same preview, so the first stands for them. */
  private static List<Character> candidates(String sample) {
    List<Character> absent = DELIMITERS.stream().filter(mark -> sample.indexOf(mark) < 0).toList();
    return DELIMITERS.stream().filter(mark -> absent.indexOf(mark) <= 0).toList();
  }

  private static List<List<String>> split(String sample, char delimiter) {
    List<List<String>> records = new ArrayList<>();
    try {
      Iterator<RecordCells> cells = CellBuffer.records(new StringReader(sample), delimiter, sample);
      while (records.size() < MAX_RECORDS && cells.hasNext()) {
        RecordCells record = cells.next();
        if (!record.isBlank()) {
          records.add(record.texts());
        }
      }
    } catch (CsvParseException e) {
      // Either the delimiter is wrong, or the full pass will report the line.
    }
    return records;
  }

  static Preview of(char delimiter, List<List<String>> records, Collection<String> names) {
    Set<String> wanted = names.stream().map(Header::key).collect(Collectors.toSet());
    long usual =
        records.stream()
            .map(Preview::filled)
            .sorted()
            .skip(records.size() / 2)
            .findFirst()
            .orElse(0L);
    int headerIndex = 0;
    long bestScore = -1;
    long perfectScore = 2L * wanted.size() + 1;
    for (int i = 0; i < records.size() && bestScore < perfectScore; i++) {
      // A title fills few cells, even if a spreadsheet has padded it to the table's width.
      long score =
          2 * namesIn(records.get(i), wanted) + (2 * filled(records.get(i)) > usual ? 1 : 0);
      if (score > bestScore) {
        bestScore = score;
        headerIndex = i;
      }
    }
    return new Preview(delimiter, records, headerIndex, Math.max(0, bestScore / 2));
  }

  private static long filled(List<String> record) {
    return record.stream().filter(cell -> !cell.isEmpty()).count();
  }

  private static long namesIn(List<String> record, Set<String> wanted) {
    return record.stream().map(Header::key).filter(wanted::contains).distinct().count();
  }

  private long agreement() {
    return rows().stream().filter(row -> row.size() == header().size()).count();
  }

  List<String> header() {
    return records.isEmpty() ? List.of() : records.get(headerIndex);
  }

  List<List<String>> rows() {
    return records.isEmpty() ? List.of() : records.subList(headerIndex + 1, records.size());
  }

  /**
   * The header with a cell for each column. R's write.table gives none to its row names, which are
   * distinct words or 1, 2, 3; any other surplus cell may be half of a decimal comma.
   */
  List<String> columnNames() {
    List<List<String>> rows = rows();
    int width = header().size();
    boolean rowNames =
        !rows.isEmpty()
            && rows.stream().allMatch(row -> row.size() == width + 1 && !row.get(width).isEmpty())
            && rows.stream().map(row -> row.get(0)).distinct().count() == rows.size()
            && (rows.stream().noneMatch(row -> Cells.looksNumeric(row.get(0)))
                || IntStream.range(0, rows.size())
                    .allMatch(i -> rows.get(i).get(0).equals(Integer.toString(i + 1))));
    return rowNames ? Stream.concat(Stream.of(""), header().stream()).toList() : header();
  }
}
