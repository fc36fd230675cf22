package com.example.pipeline;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.onsager.app.data.DataReader;

/** Stands in for a database. A price is 50 + 3·area, and 40 more by the sea, with noise. */
final class HouseTables implements DataReader {
  static final Path SOLD = Path.of("sold");
  static final Path FOR_SALE = Path.of("for-sale");

  @Override
  public Optional<Stream<List<?>>> rows(Path table) {
    if (table.equals(SOLD)) {
      return Optional.of(sold().stream());
    }
    if (table.equals(FOR_SALE)) {
      return Optional.of(Stream.of(List.of("area", "floor", "place"), List.of(100, 2, "sea")));
    }
    return Optional.empty();
  }

  private static List<List<?>> sold() {
    Random random = new Random(1);
    List<List<?>> rows = new ArrayList<>();
    rows.add(List.of("area", "floor", "place", "price"));
    for (int i = 0; i < 400; i++) {
      double area = 40 + 120 * random.nextDouble();
      boolean sea = random.nextBoolean();
      double price = 50 + 3 * area + (sea ? 40 : 0) + 5 * random.nextGaussian();
      rows.add(List.of(area, random.nextInt(6), sea ? "sea" : "town", price));
    }
    return rows;
  }
}
