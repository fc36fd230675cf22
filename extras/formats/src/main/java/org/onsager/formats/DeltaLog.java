package org.onsager.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Replays the log of a Delta table, as its protocol describes, to find the current files. */
final class DeltaLog {
  private static final String FOLDER = "_delta_log";

  /** A commit, or a checkpoint with the number of its parts, or one of the second kind. */
  private static final Pattern ENTRY =
      Pattern.compile(
          "(\\d{20})\\.(?:json|(checkpoint(?:\\.\\d{10}\\.(\\d{10}))?\\.parquet)|checkpoint\\..*)");

  /** Those that ask nothing of this reader, or whose use it refuses. */
  private static final Set<String> FEATURES =
      Set.of(
          "columnMapping",
          "deletionVectors",
          "timestampNtz",
          "typeWidening",
          "v2Checkpoint",
          "vacuumProtocolCheck",
          "variantType");

  private static final JsonMapper JSON = JsonMapper.shared();

  private final Path root;
  private final Map<String, JsonNode> files = new TreeMap<>();
  private JsonNode protocol = MissingNode.getInstance();
  private JsonNode metadata = MissingNode.getInstance();

  private DeltaLog(Path root) {
    this.root = root;
  }

  static boolean isIn(Path folder) {
    return Files.isDirectory(folder.resolve(FOLDER));
  }

  static ParquetTable table(Path root) throws IOException {
    DeltaLog log = new DeltaLog(root);
    log.replay();
    log.requireSupported();
    List<String> columns = new ArrayList<>();
    JSON.readTree(log.metadata.path("schemaString").asString(""))
        .required("fields")
        .forEach(field -> columns.add(field.required("name").asString()));
    return new ParquetTable(log.files.values().stream().map(log::part).toList(), columns);
  }

  /** From the first commit, or if that has been cleaned up, from the last whole checkpoint. */
  private void replay() throws IOException {
    long last = 0;
    long start = -1;
    List<Path> checkpoint = List.of();
    Map<String, List<Path>> checkpoints = new TreeMap<>();
    try (Stream<Path> entries = Files.list(root.resolve(FOLDER))) {
      for (Path entry : entries.sorted().toList()) {
        Matcher name = ENTRY.matcher(String.valueOf(entry.getFileName()));
        last = name.matches() ? Long.parseLong(name.group(1)) : last;
        if (name.matches() && name.group(2) != null && !Files.exists(commit(0))) {
          List<Path> parts =
              checkpoints.computeIfAbsent(last + "/" + name.group(3), key -> new ArrayList<>());
          parts.add(entry);
          if (name.group(3) == null || parts.size() == Long.parseLong(name.group(3))) {
            start = last;
            checkpoint = parts;
          }
        }
      }
    }
    List<JsonNode> actions = new ArrayList<>();
    for (Path part : checkpoint) {
      readCheckpoint(part, actions);
    }
    apply(actions);
    for (long version = start + 1; version <= last; version++) {
      if (!Files.exists(commit(version))) {
        throw refusal(
            "whose log has neither commit " + version + " nor a classic checkpoint of it");
      }
      apply(Files.readAllLines(commit(version)).stream().map(JSON::readTree).toList());
    }
  }

  private Path commit(long version) {
    return root.resolve(FOLDER).resolve(String.format(Locale.ROOT, "%020d.json", version));
  }

  /** A commit's actions have no order, and it may remove a file to add it with other details. */
  private void apply(List<JsonNode> actions) {
    actions.forEach(action -> files.remove(path(action.path("remove"))));
    for (JsonNode action : actions) {
      if (action.hasNonNull("sidecar")) {
        throw refusal("whose checkpoint has sidecar files");
      }
      if (action.hasNonNull("add")) {
        files.put(path(action.path("add")), action.path("add"));
      }
      protocol = action.hasNonNull("protocol") ? action.path("protocol") : protocol;
      metadata = action.hasNonNull("metaData") ? action.path("metaData") : metadata;
    }
  }

  private static String path(JsonNode file) {
    return ParquetTable.decoded(file.path("path").asString(""));
  }

  private void requireSupported() {
    if (protocol.path("minReaderVersion").asInt(1) > 3) {
      throw refusal("of a reader version above 3");
    }
    for (JsonNode feature : protocol.path("readerFeatures")) {
      if (!FEATURES.contains(feature.asString())) {
        throw refusal("with the feature " + feature.asString());
      }
    }
    JsonNode mapping = metadata.at("/configuration/delta.columnMapping.mode");
    if (mapping.isString() && !mapping.asString().equalsIgnoreCase("none")) {
      throw refusal("with column mapping");
    }
  }

  private ParquetPart part(JsonNode add) {
    if (add.at("/deletionVector/cardinality").asLong(0) > 0) {
      throw refusal("with deletion vectors");
    }
    Path file = root.resolve(path(add));
    if (!file.toAbsolutePath().normalize().startsWith(root.toAbsolutePath().normalize())
        || !Files.exists(file)) {
      throw refusal("whose folder lacks its file " + path(add));
    }
    Map<String, String> partition = new LinkedHashMap<>();
    add.path("partitionValues")
        .forEachEntry((name, value) -> partition.put(name, value.isNull() ? "" : value.asString()));
    return new ParquetPart(file, partition);
  }

  private RuntimeException refusal(String cause) {
    return ParquetTable.unread(root, "is a Delta table " + cause);
  }

  private static void readCheckpoint(Path part, List<JsonNode> actions) throws IOException {
    try (ParquetFileReader file = new ParquetPart(part, Map.of()).open()) {
      MessageType schema = file.getFileMetaData().getSchema();
      for (PageReadStore pages; (pages = file.readNextRowGroup()) != null; ) {
        RecordReader<Group> rows =
            new ColumnIOFactory()
                .getColumnIO(schema)
                .getRecordReader(pages, new GroupRecordConverter(schema));
        for (long i = 0; i < pages.getRowCount(); i++) {
          actions.add(json(rows.read()));
        }
      }
    }
  }

  /** A checkpoint's row as a commit would have it, but with all values as text. */
  private static JsonNode json(Group group) {
    LogicalTypeAnnotation kind = group.getType().getLogicalTypeAnnotation();
    if (LogicalTypeAnnotation.listType().equals(kind)) {
      ArrayNode list = JSON.createArrayNode();
      for (int k = 0; k < group.getFieldRepetitionCount(0); k++) {
        list.add(json(group.getGroup(0, k), 0));
      }
      return list;
    }
    ObjectNode object = JSON.createObjectNode();
    if (LogicalTypeAnnotation.mapType().equals(kind)) {
      for (int k = 0; k < group.getFieldRepetitionCount(0); k++) {
        object.set(group.getGroup(0, k).getString(0, 0), json(group.getGroup(0, k), 1));
      }
    } else {
      for (int j = 0; j < group.getType().getFieldCount(); j++) {
        object.set(group.getType().getFieldName(j), json(group, j));
      }
    }
    return object;
  }

  private static JsonNode json(Group group, int field) {
    if (group.getFieldRepetitionCount(field) == 0) {
      return JSON.nullNode();
    }
    return group.getType().getType(field).isPrimitive()
        ? StringNode.valueOf(group.getValueToString(field, 0))
        : json(group.getGroup(field, 0));
  }
}
