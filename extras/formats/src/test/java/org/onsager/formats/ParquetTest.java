package org.onsager.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.onsager.formats.Tables.SAMPLES;
import static org.onsager.formats.Tables.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.data.DataReader;
import org.onsager.core.InvalidInputException;

class ParquetTest {
  private static final String SCHEMA =
      "{'metaData':{'schemaString':'{\\'fields\\':[{\\'name\\':\\'store\\'},{\\'name\\':\\'k\\'},"
          + "{\\'name\\':\\'new\\'}]}'}}";

  @TempDir Path folder;

  private Path place(String name) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return folder.resolve(name);
  }

  /** Each has two rows, of the stores 10 and 20. */
  private void parts(String... names) throws IOException {
    for (String name : names) {
      Files.copy(SAMPLES.resolve("types-pyarrow.parquet"), place(name));
    }
  }

  private void commit(int version, String... actions) throws IOException {
    Files.writeString(
        place("_delta_log/%020d.json".formatted(version)),
        String.join("\n", actions).replace('\'', '"'));
  }

  private static String add(String path, String k) {
    return "{'add':{'path':'" + path + "','partitionValues':{'k':'" + k + "'}}}";
  }

  private static void refused(Path path, String... words) {
    assertThatThrownBy(() -> rows(path))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(words);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pyarrow", "fastparquet", "polars"})
  void eachWriterGivesTheSameSecondsLocalTimesAndCategories(String writer) throws IOException {
    List<List<?>> rows = rows(SAMPLES.resolve("types-" + writer + ".parquet"));
    assertThat(rows.get(0)).isEqualTo(List.of("wait", "day", new DataReader.Category("store")));
    assertThat(rows.subList(1, 3))
        .hasToString(
            "[[180000.5, 2024-01-01T00:30+01:00, 10], [-90.0, 2024-07-01T00:30+02:00, 20]]");
  }

  @Test
  void intervalsAndBytesLoseNothing() throws IOException {
    assertThat(rows(SAMPLES.resolve("types-duckdb.parquet")))
        .hasToString("[[wait, code], [172801.5, \\x80], [P1M PT0S, \\x09], [null, café]]");
  }

  @Test
  void everyPartBelowAFolderIsRead() throws IOException {
    parts("k=5%/000000_0", "2025/k=a%2Fb+c/x.parquet", "k=__HIVE_DEFAULT_PARTITION__/in/y.pq");
    parts("_temporary/z.parquet", ".staging=1/z.parquet");
    Files.writeString(place("README.md"), "Notes");
    Files.createFile(place("k=5%_$folder$"));
    assertThat(rows(folder).stream().<Object>map(row -> row.get(3)))
        .containsExactly("k", "a/b+c", "a/b+c", "5%", "5%", null, null);
  }

  @Test
  void aPartitionThatTheFileHoldsTooIsOneColumn() throws IOException {
    parts("store=10/0.parquet");
    assertThat(rows(folder)).hasSize(3).allSatisfy(row -> assertThat(row).hasSize(3));
  }

  @Test
  void aPartThatCannotBeReadIsNamed() throws IOException {
    parts("a.parquet");
    Path other = Files.writeString(place("b.csv"), "store\n30\n");
    refused(folder, "b.csv is no Parquet file");
    Files.delete(Files.move(other, place("b.parquet")));
    Files.writeString(place("000001_0"), "PAR1 and then nothing");
    refused(folder, "000001_0 is damaged");
    Files.delete(place("000001_0"));
    parts("k=1/c.parquet");
    refused(folder, "c.parquet has other columns", "'k'");
  }

  @ParameterizedTest
  @CsvSource({
    "metadata/v1.metadata.json, Iceberg",
    ".hoodie/hoodie.properties, Hudi",
    "data/delta_0000001_0000001_0000/000000_0, transactional Hive"
  })
  void aTableThatKeepsRemovedFilesIsRefusedFromAboveAndWithin(String marker, String kind)
      throws IOException {
    parts("table/data/a.parquet", "table/" + marker);
    for (String path : List.of("", "table", "table/data")) {
      refused(folder.resolve(path), kind);
    }
  }

  @Test
  void aDeltaTableHasTheFilesAndColumnsOfItsLog() throws IOException {
    parts("k=old/a", "k=a%3Ab/b c", "uncommitted.parquet");
    commit(0, SCHEMA, add("k=old/a", "old"));
    commit(1, add("k=a%253Ab/b%20c", "a:b"), "{'remove':{'path':'k=old/a'}}");
    assertThat(rows(folder).subList(1, 3)).hasToString("[[10, a:b, null], [20, a:b, null]]");
    assertThat(rows(folder)).hasSize(3);
    refused(folder.resolve("k=old"), "is a Delta table", "Name that folder");
  }

  @Test
  void aDeltaLogMayStartAtACheckpoint() throws IOException {
    parts("a", "b", "c", "d");
    commit(11, "{'remove':{'path':'a'}}", add("d", "d"));
    refused(folder, "neither commit 0");
    Files.copy(
        SAMPLES.resolve("delta-checkpoint.parquet"),
        place("_delta_log/%020d.checkpoint.parquet".formatted(10)));
    // Of a checkpoint in two parts, one is not yet written.
    Files.createFile(place("_delta_log/%020d.checkpoint.%010d.%010d.parquet".formatted(11, 1, 2)));
    assertThat(rows(folder).stream().skip(1).map(Object::toString))
        .containsExactly("[10, null]", "[20, null]", "[10, d]", "[20, d]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'add':{'path':'a','deletionVector':{'cardinality':1}}} | deletion vectors
          {'metaData':{'configuration':{'delta.columnMapping.mode':'name'}}} | column mapping
          {'protocol':{'minReaderVersion':3,'readerFeatures':['catalogManaged']}} | catalogManaged
          {'add':{'path':'gone'}} | lacks its file gone
          """)
  void whatADeltaTableNeedsBeyondItsFilesIsNamed(String action, String cause) throws IOException {
    parts("a");
    commit(0, SCHEMA, add("a", "a"));
    commit(1, action, "{'remove':{'path':'a'}}");
    refused(folder, cause);
  }
}
