package org.onsager.app.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Product;
import org.onsager.scorer.model.Terms;
import org.onsager.scorer.model.Variable;
import org.onsager.scorer.row.CalendarField;
import org.onsager.scorer.row.Encoding;
import org.onsager.scorer.row.Levels;

/** The graph's inputs, and the matrix of a layout's columns that they become. */
final class Design {
  private static final int MISSING = -1;
  private static final int UNSEEN = -2;

  /**
   * A variable's columns in a product.
   *
   * @param missing for one that comes from a number, where that is
   */
  private record Block(Tensor values, int width, Optional<Tensor> missing) {}

  private final Graph graph;
  private final Layout.Named layout;
  private final Map<String, Block> blocks = new HashMap<>();
  private final List<Tensor> parts = new ArrayList<>();

  /** Where each of the layout's columns is, among those of the parts. */
  private final Map<String, Integer> places = new HashMap<>();

  private int width;

  private Design(Graph graph, Layout.Named layout) {
    this.graph = graph;
    this.layout = layout;
  }

  static Tensor of(Graph graph, Layout layout) {
    return layout instanceof Layout.Named named
        ? new Design(graph, named).matrix()
        : graph.matrix("features", layout.names().size());
  }

  private Tensor matrix() {
    List<Feature.Numeric> numbers = new ArrayList<>();
    for (Feature feature : layout.features()) {
      if (feature instanceof Feature.Numeric number) {
        graph.column(number.name(), DataType.DOUBLE);
        numbers.add(number);
      } else if (feature instanceof Feature.Category category) {
        Tensor level = level(graph, layout, category, layout.imputed());
        Block block =
            category.coded() ? new Block(level, 1, Optional.empty()) : indicators(level, category);
        blocks.put(category.name(), block);
        place(category.names(), category.firstEncoded());
        add(block);
      }
    }
    if (!numbers.isEmpty()) {
      addNumbers(numbers);
    }
    Terms terms = layout.terms();
    for (Variable variable : terms.variables()) {
      if (variable instanceof Variable.Derived derived) {
        blocks.put(derived.name(), derive(derived));
      }
    }
    for (int k = 0; k < terms.products().size(); k++) {
      if (!terms.names(k).isEmpty()) {
        place(terms.names(k), 0);
        add(multiply(terms.products().get(k)));
      }
    }
    return graph
        .beside(parts)
        .columns(
            layout.names().stream()
                .mapToInt(name -> Objects.requireNonNull(places.get(name)))
                .toArray());
  }

  /** Names the next block's columns, from one on. */
  private void place(List<String> names, int first) {
    IntStream.range(0, names.size()).forEach(k -> places.put(names.get(k), width + first + k));
  }

  private void add(Block block) {
    parts.add(block.values());
    width += block.width();
  }

  private Block block(String variable) {
    return Objects.requireNonNull(blocks.get(variable));
  }

  /** All at once, since there may be thousands. */
  private void addNumbers(List<Feature.Numeric> numbers) {
    int count = numbers.size();
    Tensor raw =
        graph.beside(
            numbers.stream().map(each -> graph.column(each.name(), DataType.DOUBLE)).toList());
    Tensor missing = raw.isNotFinite();
    for (double named : layout.conventions().naNumbers()) {
      double[] byColumn = Vectors.of(count, j -> numbers.get(j).dates() ? Double.NaN : named);
      missing = missing.or(raw.is(graph.vector(byColumn)));
    }
    Tensor filled =
        layout.imputed()
            ? missing.choose(graph.vector(Vectors.of(count, j -> numbers.get(j).mean())), raw)
            : graph.unless(missing, "A number is missing", raw);
    Set<String> used =
        layout.terms().variables().stream().map(Variable::name).collect(Collectors.toSet());
    for (int j = 0; j < count; j++) {
      Feature.Numeric number = numbers.get(j);
      place(List.of(number.name()), j);
      if (number.marksMissing()) {
        place(List.of(Encoding.indicator(number.name(), Feature.MISSING)), count + j);
      }
      if (used.contains(number.name())) {
        blocks.put(number.name(), new Block(filled.columns(j), 1, Optional.of(missing.columns(j))));
      }
    }
    add(new Block(filled, count, Optional.empty()));
    if (numbers.stream().anyMatch(Feature::marksMissing)) {
      add(new Block(missing.toNumber(), count, Optional.empty()));
    }
  }

  /** The position of an input's level, or −1 if it is missing and may be. */
  static Tensor level(
      Graph graph, Layout.Named layout, Feature.Category category, boolean imputed) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    List<String> levels = category.levels();
    int gap =
        !imputed ? UNSEEN : category.marksMissing() ? levels.indexOf(Feature.MISSING) : MISSING;
    positions.put(Feature.MISSING, gap);
    layout
        .conventions()
        .na()
        .orElse(List.of("NA", "N/A", "<NA>", "NaN", "nan", "null", "NULL", "?"))
        .forEach(text -> positions.put(text, gap));
    levels.forEach(level -> positions.putIfAbsent(level, levels.indexOf(level)));
    Levels spellings = new Levels(levels);
    Stream.of("true", "True", "TRUE", "false", "False", "FALSE")
        .filter(text -> spellings.find(text) >= 0)
        .forEach(text -> positions.putIfAbsent(text, spellings.find(text)));
    Tensor position =
        graph.lookUp(graph.column(category.name(), DataType.STRING), positions, UNSEEN);
    return graph.unless(
        position.is(UNSEEN),
        "The input '" + category.name() + "' has a value that the training data did not have",
        position);
  }

  private Block indicators(Tensor position, Feature.Category category) {
    int count = category.levels().size();
    Tensor own = position.is(graph.vector(Vectors.of(count, k -> k))).toNumber();
    return new Block(
        position.is(MISSING).choose(graph.vector(Doubles.toArray(category.shares())), own),
        count,
        Optional.empty());
  }

  private Block derive(Variable.Derived derived) {
    Block argument = block(derived.argument());
    Tensor x = argument.values();
    int count = derived.names().size();
    Spec spec = Spec.parse(derived.expansion());
    if (derived.plugin()) {
      throw OnnxModel.refusal("expansion", derived.expansion());
    }
    Function<String, double[]> learned =
        key -> Doubles.toArray(derived.learned().getOrDefault(key, List.of()));
    Tensor values =
        switch (count == 0 ? "" : spec.name()) {
          case "" -> x;
          case "log" -> {
            Tensor log =
                x.plus(Double.parseDouble(spec.arguments().getOrDefault("shift", "0"))).log();
            yield graph.unless(log.isNotFinite(), "'" + derived.name() + "' is not defined", log);
          }
          case "poly" -> polynomials(x, learned.apply("centers"), learned.apply("scales"));
          case "spline" -> Spline.of(x, learned.apply("knots"), derived.transform().values().get());
          default ->
              DateFields.of(
                  CalendarField.named(spec.name()).orElseThrow(),
                  graph.unless(
                      x.abs().above(CalendarField.MAX_DAYS),
                      "'" + derived.name() + "' is not defined",
                      x));
        };
    if (derived.category().isEmpty()) {
      return new Block(values, count, argument.missing());
    }
    Feature.Category category = derived.category().orElseThrow();
    Tensor known =
        values.pick(
            derived.transform().levels().stream()
                .map(category.levels()::indexOf)
                .map(position -> new double[] {position < 0 ? UNSEEN : position})
                .toArray(double[][]::new));
    Tensor position = argument.missing().orElseThrow().choose(graph.scalar(MISSING), known);
    return indicators(
        graph.unless(
            position.is(UNSEEN),
            "'" + derived.name() + "' has a value that the training data did not have",
            position),
        category);
  }

  private Tensor polynomials(Tensor x, double[] centres, double[] scales) {
    List<Tensor> all =
        new ArrayList<>(List.of(graph.scalar(1), x.minus(centres[0]).over(scales[0])));
    for (int k = 1; k < centres.length; k++) {
      all.add(
          x.minus(centres[k])
              .times(all.get(k))
              .minus(all.get(k - 1).times(scales[k - 1]))
              .over(scales[k]));
    }
    return graph.beside(all.subList(2, all.size()));
  }

  private Block multiply(Product product) {
    return product.factors().stream()
        .map(
            name -> {
              Block all = block(name);
              return product.references().contains(name)
                  ? new Block(
                      all.values().columns(IntStream.range(1, all.width()).toArray()),
                      all.width() - 1,
                      Optional.<Tensor>empty())
                  : all;
            })
        .reduce(Design::multiply)
        .orElseThrow();
  }

  private static Block multiply(Block left, Block right) {
    int count = left.width() * right.width();
    return new Block(
        left.values()
            .columns(IntStream.range(0, count).map(k -> k / right.width()).toArray())
            .times(
                right
                    .values()
                    .columns(IntStream.range(0, count).map(k -> k % right.width()).toArray())),
        count,
        Optional.empty());
  }
}
