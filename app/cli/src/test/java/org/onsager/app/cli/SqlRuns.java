package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.scorer.row.CellText;

/**
 * Runs an exported query in SQLite, and in the PostgreSQL that ONSAGER_TEST_POSTGRES names, if any.
 */
final class SqlRuns {
  private SqlRuns() {}

  /** On a table of the rows' texts, and on one whose numbers, truth values and times are typed. */
  static void assertSame(
      String query, List<Map<String, String>> rows, List<Map<String, String>> expected)
      throws SQLException {
    for (String address :
        Stream.concat(
                Stream.of("jdbc:sqlite::memory:"),
                Stream.ofNullable(System.getenv("ONSAGER_TEST_POSTGRES")))
            .toList()) {
      for (boolean typed : List.of(false, true)) {
        try (Connection database = DriverManager.getConnection(address);
            Statement statement = database.createStatement()) {
          load(statement, rows, typed);
          try (ResultSet found = statement.executeQuery(query)) {
            check(found, expected, address);
          }
        }
      }
    }
  }

  private static void load(Statement statement, List<Map<String, String>> rows, boolean typed)
      throws SQLException {
    Map<String, String> types = new LinkedHashMap<>();
    rows.get(0)
        .keySet()
        .forEach(
            name ->
                types.put(
                    name,
                    typed
                        ? type(
                            rows.stream()
                                .map(row -> row.get(name))
                                .filter(cell -> !CellText.isMissing(cell))
                                .toList())
                        : "TEXT"));
    statement.setEscapeProcessing(false);
    statement.execute(
        types.entrySet().stream()
            .map(each -> quoted(each.getKey(), "\"") + " " + each.getValue())
            .collect(Collectors.joining(", ", "CREATE TEMPORARY TABLE input (", ")")));
    statement.execute(
        rows.stream()
            .map(
                row ->
                    types.keySet().stream()
                        .map(
                            name ->
                                typed && CellText.isMissing(row.get(name))
                                    ? "NULL"
                                    : types.get(name).equals("BOOLEAN")
                                        ? row.get(name)
                                        : quoted(row.get(name), "'"))
                        .collect(Collectors.joining(", ", "(", ")")))
            .collect(Collectors.joining(", ", "INSERT INTO input VALUES ", "")));
  }

  private static String type(List<String> cells) {
    return cells.stream().allMatch(cell -> Double.isFinite(CellText.number(cell)))
        ? "DOUBLE PRECISION"
        : cells.stream().allMatch(cell -> cell.matches("True|False"))
            ? "BOOLEAN"
            : cells.stream().allMatch(cell -> cell.matches("\\d{4}-\\d\\d-\\d\\d.*"))
                ? "TIMESTAMP"
                : "TEXT";
  }

  private static String quoted(String text, String mark) {
    return mark + text.replace(mark, mark + mark) + mark;
  }

  private static void check(ResultSet found, List<Map<String, String>> expected, String address)
      throws SQLException {
    for (Map<String, String> row : expected) {
      assertThat(found.next()).isTrue();
      assertThat(found.getMetaData().getColumnCount()).isEqualTo(row.size());
      int column = 0;
      for (Map.Entry<String, String> cell : row.entrySet()) {
        assertThat(found.getMetaData().getColumnLabel(++column)).isEqualTo(cell.getKey());
        double number = CellText.number(cell.getValue());
        String text = found.getString(column);
        if (Double.isNaN(number) || text == null) {
          assertThat(Objects.toString(text, ""))
              .as("%s in %s", cell.getKey(), address)
              .isEqualTo(cell.getValue());
        } else {
          assertThat(found.getDouble(column))
              .as("%s in %s", cell.getKey(), address)
              .isCloseTo(number, within(1e-10 * (1 + Math.abs(number))));
        }
      }
    }
    assertThat(found.next()).isFalse();
  }
}
