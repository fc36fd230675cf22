package org.onsager.formats;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;

/** One sheet of an Excel workbook, with the values that were last computed and not their looks. */
final class ExcelRows implements RowSource {
  static final Message.Setting SHEET = Message.Setting.of("sheet", "withSheet");

  /** Text, colours, locales and elapsed hours, whose letters are no part of a date. */
  private static final Pattern LITERALS =
      Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].|(?i)general");

  /** A character that XML cannot hold, as in _x000D_. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /** What AutoSum and Subtotal write, with the column and the last row. */
  private static final Pattern SUM =
      Pattern.compile("(?:SUM\\(|SUBTOTAL\\(\\d+, ?)([A-Z]+)\\d+:\\1(\\d+)\\)");

  /** What a number's format shows. */
  private enum Look {
    NUMBER,
    DATE,
    CLOCK
  }

  private final Path path;
  private final boolean computed;
  private final ReadableWorkbook workbook;
  private final Iterator<Row> rows;
  private final Map<Integer, Look> looks = new HashMap<>();
  private final List<CellRangeAddress> totals;
  private final MergedCells merged;
  private @Nullable Row waiting;
  private int line;
  private int width;

  ExcelRows(DataFile file) throws IOException {
    this.path = file.path();
    try (ZipFile zip = new ZipFile(path.toFile())) {
      ExcelArchive archive = new ExcelArchive(zip, path);
      this.computed = archive.isComputed();
      archive.numberFormats().forEach((id, code) -> looks.put(id, look(code)));
      this.workbook =
          new ReadableWorkbook(path.toFile(), new ReadingOptions(archive.hasStyles(), false));
      try {
        Sheet sheet = choose(file);
        this.totals = archive.totals(sheet);
        this.merged = new MergedCells(archive.merges(sheet), file.header().orElse(true));
        this.rows = sheet.openStream().iterator();
      } catch (IOException | RuntimeException e) {
        workbook.close();
        throw e;
      }
    }
  }

  private Sheet choose(DataFile file) throws IOException {
    List<Sheet> sheets = workbook.getSheets().toList();
    if (file.sheet().isPresent()) {
      String wanted = file.sheet().get();
      return Stream.concat(
              sheets.stream().filter(sheet -> sheet.getName().equalsIgnoreCase(wanted)),
              IntStream.range(0, sheets.size())
                  .filter(k -> wanted.equals("" + (k + 1)))
                  .mapToObj(sheets::get))
          .findFirst()
          .orElseThrow(() -> unclear(" has no sheet '" + wanted + "', only ", sheets));
    }
    List<Sheet> filled = new ArrayList<>();
    for (Sheet sheet : sheets) {
      if (sheet.getVisibility() == SheetVisibility.VISIBLE && hasCells(sheet)) {
        filled.add(sheet);
      }
    }
    if (filled.size() > 1) {
      throw unclear(" has the sheets ", filled);
    }
    return filled.isEmpty() ? sheets.get(0) : filled.get(0);
  }

  private static boolean hasCells(Sheet sheet) throws IOException {
    try (Stream<Row> all = sheet.openStream()) {
      return all.anyMatch(row -> row.getFirstNonEmptyCell().isPresent());
    }
  }

  private InvalidInputException unclear(String problem, List<Sheet> sheets) {
    return new InvalidInputException(
        Message.of(
                path,
                problem,
                sheets.stream()
                    .map(sheet -> "'" + sheet.getName() + "'")
                    .collect(Collectors.joining(", ")),
                ".")
            .mend("Choose one with %s.", SHEET));
  }

  @Override
  public Optional<List<?>> next() {
    if (waiting == null && !rows.hasNext()) {
      return Optional.empty();
    }
    Row row = waiting == null ? rows.next() : waiting;
    // Rows that the file leaves out are blank lines, so that a message gives the sheet's own
    // number.
    waiting = ++line < row.getRowNum() ? row : null;
    List<Object> cells = new ArrayList<>();
    if (waiting == null) {
      row.forEach(cell -> cells.add(cell == null || isTotal(cell) ? "" : value(cell)));
    }
    merged.fill(line - 1, cells);
    // A row that is only formatted may reach far to the right.
    while (cells.size() > width && cells.get(cells.size() - 1).equals("")) {
      cells.remove(cells.size() - 1);
    }
    width = Math.max(width, cells.size());
    cells.addAll(Collections.nCopies(width - cells.size(), ""));
    return Optional.of(cells);
  }

  /** Whether it is in a table's totals row, or its formula sums the cells above it. */
  private boolean isTotal(Cell cell) {
    for (CellRangeAddress range : totals) {
      if (range.isInRange(cell.getAddress())) {
        return true;
      }
    }
    if (cell.getFormula() == null) {
      return false;
    }
    Matcher sum = SUM.matcher(cell.getFormula().replace("$", ""));
    return sum.matches()
        && sum.group(1).equals(CellAddress.convertNumToColString(cell.getColumnIndex()))
        && Integer.parseInt(sum.group(2)) < line;
  }

  private Object value(Cell cell) {
    if (!computed && cell.getType() == CellType.FORMULA) {
      throw InvalidInputException.of(
          "%s: the formula in %s has not been computed. Open the file in a spreadsheet program, and"
              + " save it.",
          path, cell.getAddress());
    }
    Object value = cell.getValue();
    if (value instanceof String text && text.contains("_x")) {
      return ESCAPE
          .matcher(text)
          .replaceAll(
              code ->
                  Matcher.quoteReplacement(
                      Character.toString(Integer.parseInt(code.group(1), 16))));
    }
    if (!(value instanceof BigDecimal exact)) {
      return value != null ? value : Objects.requireNonNullElse(cell.getRawValue(), "");
    }
    double number = exact.doubleValue();
    Look look =
        looks.computeIfAbsent(
            Objects.requireNonNullElse(cell.getDataFormatId(), 0), ExcelRows::builtIn);
    if (look == Look.NUMBER) {
      return number == (long) number ? (Object) (long) number : (Object) number;
    }
    // A time is stored as a fraction of a day, whose last digits are noise.
    LocalDateTime time = cell.asDate().plusNanos(500_000).truncatedTo(ChronoUnit.MILLIS);
    return look == Look.CLOCK && number < 1 ? DateTimeFormatter.ISO_LOCAL_TIME.format(time) : time;
  }

  /** The ids are those of ECMA-376, 18.8.30. */
  private static Look builtIn(int id) {
    if ((id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || (id >= 50 && id <= 58)) {
      return Look.DATE;
    }
    return id >= 18 && id <= 21 ? Look.CLOCK : Look.NUMBER;
  }

  /** Elapsed time, as in [h]:mm, is a number of days. */
  private static Look look(String format) {
    String codes = LITERALS.matcher(format).replaceAll("").toLowerCase(Locale.ROOT);
    return codes.matches(".*([dy]|mmm).*")
        ? Look.DATE
        : codes.contains("h") ? Look.CLOCK : Look.NUMBER;
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }
}
