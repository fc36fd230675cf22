package org.onsager.formats;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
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

  private final Path path;
  private final ReadableWorkbook workbook;
  private final Iterator<Row> rows;
  private final Map<String, Boolean> dateFormats = new HashMap<>();
  private @Nullable Row waiting;
  private int line;
  private int width;

  ExcelRows(DataFile file) throws IOException {
    this.path = file.path();
    requireWhole(path);
    this.workbook = new ReadableWorkbook(path.toFile(), new ReadingOptions(true, false));
    try {
      this.rows = choose(file).openStream().iterator();
    } catch (IOException | RuntimeException e) {
      workbook.close();
      throw e;
    }
  }

  /** The reader checks neither the sizes that the archive declares nor its checksums. */
  private static void requireWhole(Path path) throws IOException {
    try (ZipFile archive = new ZipFile(path.toFile())) {
      List<? extends ZipEntry> entries = archive.stream().toList();
      RowSource.requireRoom(path, entries.stream().mapToDouble(ZipEntry::getSize).sum());
      byte[] buffer = new byte[1 << 16];
      for (ZipEntry entry : entries) {
        try (CheckedInputStream bytes =
            new CheckedInputStream(archive.getInputStream(entry), new CRC32())) {
          long size = 0;
          for (int read = 0; read >= 0 && size <= entry.getSize(); read = bytes.read(buffer)) {
            size += read;
          }
          if (size != entry.getSize() || bytes.getChecksum().getValue() != entry.getCrc()) {
            throw new IOException(entry + " is not as the archive declares.");
          }
        }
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
            .mend("Choose one with ", SHEET, "."));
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
    if (waiting != null) {
      return Optional.of(List.of());
    }
    List<Object> cells = new ArrayList<>();
    row.forEach(cell -> cells.add(cell == null ? "" : value(cell)));
    // A row that is only formatted may reach far to the right.
    while (cells.size() > width && cells.get(cells.size() - 1).equals("")) {
      cells.remove(cells.size() - 1);
    }
    width = Math.max(width, cells.size());
    cells.addAll(Collections.nCopies(width - cells.size(), ""));
    return Optional.of(cells);
  }

  private Object value(Cell cell) {
    Object value = cell.getValue();
    if (value instanceof BigDecimal exact) {
      if (isDate(cell)) {
        // A time is stored as a fraction of a day, whose last digits are noise.
        return cell.asDate().plusNanos(500_000).truncatedTo(ChronoUnit.MILLIS);
      }
      double number = exact.doubleValue();
      return number == (long) number ? (Object) (long) number : (Object) number;
    }
    if (value == null && cell.getType() == CellType.FORMULA) {
      throw new InvalidInputException(
          path
              + ": the formula in "
              + cell.getAddress()
              + " has never been computed. Open the file in a spreadsheet program, and save it.");
    }
    return value != null ? value : Objects.requireNonNullElse(cell.getRawValue(), "");
  }

  /** A format that shows a day, a month or a year. The ids are those of ECMA-376, 18.8.30. */
  private boolean isDate(Cell cell) {
    int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
    return (id >= 14 && id <= 17)
        || id == 22
        || (id >= 27 && id <= 31)
        || (id >= 50 && id <= 58)
        || dateFormats.computeIfAbsent(
            Objects.requireNonNullElse(cell.getDataFormatString(), ""),
            format -> LITERALS.matcher(format).replaceAll("").matches("(?i).*([dy]|mmm).*"));
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }
}
