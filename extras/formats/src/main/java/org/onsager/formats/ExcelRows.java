package org.onsager.formats;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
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

  /** A library that cannot compute formulas asks for it thus, and saves no value or a 0. */
  private static final Pattern UNCOMPUTED = Pattern.compile("fullCalcOnLoad=\"(1|true)\"");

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
  private final Map<String, Look> looks = new HashMap<>();
  private @Nullable Row waiting;
  private int line;
  private int width;

  ExcelRows(DataFile file) throws IOException {
    this.path = file.path();
    try (ZipFile archive = new ZipFile(path.toFile())) {
      requireWhole(archive, path);
      ZipEntry settings = archive.getEntry("xl/workbook.xml");
      this.computed =
          settings == null
              || !UNCOMPUTED
                  .matcher(
                      new String(
                          archive.getInputStream(settings).readAllBytes(), StandardCharsets.UTF_8))
                  .find();
    }
    this.workbook = new ReadableWorkbook(path.toFile(), new ReadingOptions(true, false));
    try {
      this.rows = choose(file).openStream().iterator();
    } catch (IOException | RuntimeException e) {
      workbook.close();
      throw e;
    }
  }

  /** The reader checks neither the sizes that the archive declares nor its checksums. */
  private static void requireWhole(ZipFile archive, Path path) throws IOException {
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
    if (!computed && cell.getType() == CellType.FORMULA) {
      throw InvalidInputException.of(
          "%s: the formula in %s has not been computed. Open the file in a spreadsheet program, and"
              + " save it.",
          path, cell.getAddress());
    }
    Object value = cell.getValue();
    if (!(value instanceof BigDecimal exact)) {
      return value != null ? value : Objects.requireNonNullElse(cell.getRawValue(), "");
    }
    double number = exact.doubleValue();
    Look look = look(cell);
    if (look == Look.NUMBER) {
      return number == (long) number ? (Object) (long) number : (Object) number;
    }
    // A time is stored as a fraction of a day, whose last digits are noise.
    LocalDateTime time = cell.asDate().plusNanos(500_000).truncatedTo(ChronoUnit.MILLIS);
    return look == Look.CLOCK && number < 1 ? DateTimeFormatter.ISO_LOCAL_TIME.format(time) : time;
  }

  /** The ids are those of ECMA-376, 18.8.30. Elapsed time, as in [h]:mm, is a number of days. */
  private Look look(Cell cell) {
    int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
    if ((id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || (id >= 50 && id <= 58)) {
      return Look.DATE;
    }
    return id >= 18 && id <= 21
        ? Look.CLOCK
        : looks.computeIfAbsent(
            Objects.requireNonNullElse(cell.getDataFormatString(), ""),
            format -> {
              String codes = LITERALS.matcher(format).replaceAll("").toLowerCase(Locale.ROOT);
              return codes.matches(".*([dy]|mmm).*")
                  ? Look.DATE
                  : codes.contains("h") ? Look.CLOCK : Look.NUMBER;
            });
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }
}
