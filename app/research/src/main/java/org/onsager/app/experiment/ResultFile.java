package org.onsager.app.experiment;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.app.io.FileErrors;
import org.onsager.app.io.Json;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Finished points, as JSON lines: a header, and then a line for each point with its name and rows.
 * Lines are only ever appended, so a killed run loses at most the one it was writing.
 */
public final class ResultFile implements AutoCloseable {
  private static final String FORMAT = "onsager-results";
  private static final int VERSION = 1;
  private static final String HEADER =
      "{\"format\":\"" + FORMAT + "\",\"version\":" + VERSION + "}\n";

  private final Path path;
  private final String release;
  private final FileChannel channel;
  private final Map<String, List<Row>> points = new HashMap<>();

  private ResultFile(Path path, String release, FileChannel channel) {
    this.path = path;
    this.release = release;
    this.channel = channel;
  }

  /**
   * Opens or creates the file, and keeps other runs out of it until it is closed.
   *
   * @param release the version of Onsager. Another one may draw other trials, so its points are not
   *     used.
   */
  public static ResultFile open(Path path, String release) {
    try {
      FileChannel channel =
          FileChannel.open(
              path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
      ResultFile file = new ResultFile(path, release, channel);
      try {
        file.lock();
        file.load();
        return file;
      } catch (IOException | RuntimeException e) {
        channel.close();
        throw e;
      }
    } catch (IOException e) {
      throw FileErrors.writing(path, e);
    }
  }

  private void lock() throws IOException {
    boolean locked;
    try {
      locked = channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      locked = false;
    }
    if (!locked) {
      throw refusal("another run is writing to it. Wait for that");
    }
  }

  private void load() throws IOException {
    byte[] bytes = Channels.newInputStream(channel).readAllBytes();
    String text = new String(bytes, StandardCharsets.UTF_8);
    if (HEADER.startsWith(text)) {
      channel.truncate(0);
      append(HEADER);
      return;
    }
    JsonNode header = parse(text.lines().findFirst().orElse(""));
    if (!header.path("format").asString("").equals(FORMAT) || !text.contains("\n")) {
      throw refusal("it is not a file of Onsager's results. Move it");
    }
    if (header.path("version").asInt(0) != VERSION) {
      throw refusal("this Onsager reads version " + VERSION + " of the format only. Delete it");
    }
    text.substring(0, text.lastIndexOf('\n')).lines().skip(1).forEach(line -> accept(parse(line)));
    int whole = bytes.length;
    while (bytes[whole - 1] != '\n') {
      whole--;
    }
    channel.truncate(whole);
  }

  /** A damaged line is an empty object: its point is computed again. */
  private static JsonNode parse(String line) {
    try {
      return JsonMapper.shared().readTree(line);
    } catch (JacksonException e) {
      return JsonMapper.shared().createObjectNode();
    }
  }

  private void accept(JsonNode line) {
    JsonNode rows = line.path("rows");
    if (line.path("onsager").asString("").equals(release) && rows.isArray() && !rows.isEmpty()) {
      points.put(line.path("point").asString(""), rows.valueStream().map(ResultFile::row).toList());
    }
  }

  private static Row row(JsonNode object) {
    Map<String, Object> cells = new LinkedHashMap<>();
    object.forEachEntry(
        (key, cell) -> {
          if (cell.isNumber()) {
            cells.put(key, cell.numberValue().doubleValue());
          } else {
            cells.put(key, cell.isBoolean() ? (Object) cell.booleanValue() : cell.asString(""));
          }
        });
    return new Row(cells);
  }

  Optional<List<Row>> find(String point) {
    return Optional.ofNullable(points.get(point));
  }

  void save(String point, List<Row> rows) {
    Map<String, Object> line = new LinkedHashMap<>();
    line.put("onsager", release);
    line.put("point", point);
    line.put("rows", rows.stream().map(Row::cells).toList());
    try {
      append(Json.line(line) + "\n");
    } catch (IOException e) {
      throw FileErrors.writing(path, e);
    }
    points.put(point, rows);
  }

  private void append(String line) throws IOException {
    ByteBuffer bytes = StandardCharsets.UTF_8.encode(line);
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  private InvalidInputException refusal(String reason) {
    return InvalidInputException.of("Cannot use %s: %s, or choose another folder.", path, reason);
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw FileErrors.writing(path, e);
    }
  }
}
