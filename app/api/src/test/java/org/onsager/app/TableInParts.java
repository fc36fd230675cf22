package org.onsager.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.shard.Shard;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.data.DistributedTable;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;

/** The lines of a file, cut into parts. Each scan and each result is copied, as on a cluster. */
final class TableInParts implements DistributedTable.Raw {
  private static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.portable());

  private final String name;
  private final List<String> lines;
  private final int linesPerPart;
  private int largestResult;

  TableInParts(String name, List<String> lines, int linesPerPart) {
    this.name = name;
    this.lines = lines;
    this.linesPerPart = linesPerPart;
  }

  /** The bytes of the largest summary so far, merged or not. */
  int largestResult() {
    return largestResult;
  }

  private Part part(List<String> own, boolean first) {
    return new Lines(name, new ByteArrayInputStream(String.join("\n", own).getBytes(UTF_8)), first);
  }

  private <T> Stream<T> scan(Scan<T> scan) {
    List<List<String>> parts = Lists.partition(lines, linesPerPart);
    Scan<T> sent = read(bytes(scan));
    return IntStream.range(0, parts.size())
        .mapToObj(k -> sent.read(part(parts.get(k), k == 0), CONTEXT));
  }

  private <R extends Serializable> R returned(R result) {
    byte[] bytes = bytes(result);
    largestResult = Math.max(largestResult, bytes.length);
    return read(bytes);
  }

  private static byte[] bytes(Serializable value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T read(byte[] bytes) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (T) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public <T> T sample(Function<Part, T> reader) {
    return reader.apply(part(lines, true));
  }

  @Override
  public <R extends Serializable> Optional<R> summarize(DistributedTable.Summary<R> summary) {
    return scan(summary).map(this::returned).reduce(summary::merge).map(this::returned);
  }

  @Override
  public Map<Integer, Long> countDistinct(Scan<Iterator<Map.Entry<Integer, String>>> values) {
    return scan(values)
        .flatMap(each -> Lists.newArrayList(each).stream())
        .distinct()
        .collect(Collectors.groupingBy(Map.Entry::getKey, Collectors.counting()));
  }

  @Override
  public Shards shards(Query query, Scan<Iterator<Row>> rows) {
    int width = query.inputs().size();
    List<Shard> folds =
        scan(rows)
            .flatMap(each -> Lists.newArrayList(each).stream())
            .collect(Collectors.groupingBy(Row::fold))
            .values()
            .stream()
            .map(fold -> shard(fold, width))
            .toList();
    return new Shards() {
      @Override
      public int columns() {
        return width;
      }

      @Override
      public int folds() {
        return query.folds();
      }

      @Override
      public <R extends Serializable> Map<Integer, R> summarize(Shards.Summary<R> summary) {
        Map<Integer, R> all = new HashMap<>();
        folds.forEach(
            fold ->
                summary
                    .of(fold, CONTEXT)
                    .forEach((key, part) -> all.merge(key, part, summary::merge)));
        return all;
      }
    };
  }

  private static Shard shard(List<Row> rows, int width) {
    double[][] columns = new double[width][rows.size()];
    for (int i = 0; i < rows.size(); i++) {
      for (int k = 0; k < rows.get(i).columns().length; k++) {
        columns[rows.get(i).columns()[k]][i] = rows.get(i).values()[k];
      }
    }
    return new Shard(
        DenseMatrix.wrapColumns(rows.size(), columns),
        rows.stream().mapToDouble(Row::label).toArray(),
        rows.stream().mapToDouble(Row::weight).toArray(),
        rows.stream().mapToDouble(Row::offset).toArray(),
        rows.get(0).fold());
  }
}
