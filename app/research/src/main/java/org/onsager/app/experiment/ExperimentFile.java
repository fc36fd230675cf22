package org.onsager.app.experiment;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.app.curve.Curve;
import org.onsager.app.curve.GridCurve;
import org.onsager.app.curve.Projection;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.MatrixFile;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads an experiment file and checks all of it. The top level holds panels and series; a panel
 * without series of its own shows those of the top level.
 */
public final class ExperimentFile {
  private static final int FORMAT = 1;
  private static final int MAX_PANELS = 24;
  private static final int MAX_SERIES = 50;

  private static final Key<Long> VERSION = Key.whole("version");
  private static final Key<String> TITLE = Key.text("title");
  private static final Key<String> DESCRIPTION = Key.text("description");
  private static final Key<String> CAPTION = Key.text("caption");
  private static final Key<String> LABEL = Key.text("label");
  private static final Key<Boolean> ALLOW_UNCONVERGED = Key.flag("allow-unconverged");
  private static final Key<List<JsonNode>> PANELS = Key.tables("panel");
  private static final Key<List<JsonNode>> SERIES = Key.tables("series");
  private static final AxisKeys X = AxisKeys.of("x");
  private static final AxisKeys Y = AxisKeys.of("y");

  private final Section top;
  private final SeriesKind usualKind;
  private final Key<SeriesKind> kindKey;
  private final Section flags;
  private final Optional<Path> data;
  private final List<Path> inputs = new ArrayList<>();
  private int points;

  private ExperimentFile(
      Section top,
      Path file,
      OptionalLong seed,
      Optional<Path> data,
      Context context,
      Message.Style style) {
    this.top = top;
    ObjectNode overrides = JsonNodeFactory.instance.objectNode();
    seed.ifPresent(value -> overrides.put(Key.SEED.name(), value));
    this.data = data.map(Path::toAbsolutePath);
    this.data.ifPresent(path -> overrides.put("data", path.toString()));
    this.flags = new Section("the flags", overrides);
    inputs.add(file);
    Function<String, Path> files = name -> beside(file, name, inputs);
    TeacherStudentSeries exact = new TeacherStudentSeries(reading(files, context));
    this.usualKind = exact.kind();
    SpaceSeries space = new SpaceSeries(context);
    this.kindKey =
        Key.choice(
            "kind",
            Map.of(
                "teacher-student",
                usualKind,
                "learning-curve",
                exact.learningCurve(),
                "finite-space",
                space.risk(),
                "best-stop",
                space.bestStop(),
                "a-priori-stop",
                space.aPrioriStop(),
                "concentration",
                space.concentration(),
                "data",
                new DataSeries(context, files, style).kind()));
  }

  /** Finds a file from the experiment's folder, and adds it to those that are read. */
  private static Path beside(Path file, String name, List<Path> read) {
    try {
      Path path = file.resolveSibling(name);
      read.add(path);
      return path;
    } catch (InvalidPathException e) {
      throw new InvalidInputException("'" + name + "' is not the name of a file.", e);
    }
  }

  private static Context reading(Function<String, Path> files, Context context) {
    return new Context(
        context.catalogue(),
        context.algebra(),
        context.runner(),
        matrix -> context.read(new MatrixFile(files.apply(matrix.path()).toString())));
  }

  /**
   * Reads and checks.
   *
   * @param seed present to override every seed in the file
   * @param data present to override every data file
   */
  public static ExperimentSpec read(
      Path file, OptionalLong seed, Optional<Path> data, Context context, Message.Style style) {
    TomlFile toml = TomlFile.read(file);
    try {
      return new ExperimentFile(
              new Section("the top level", toml.root()), file, seed, data, context, style)
          .design(file, toml.text());
    } catch (InvalidInputException e) {
      throw e.within("In " + file + ", ");
    }
  }

  private ExperimentSpec design(Path file, String source) {
    long version = top.get(VERSION).orElse((long) FORMAT);
    if (version != FORMAT) {
      throw InvalidInputException.of(
          "'version' is %s, but this Onsager reads version %s only.", version, FORMAT);
    }
    List<Section> shared = children(top, SERIES, "", MAX_SERIES);
    List<Section> panels = children(top, PANELS, "", MAX_PANELS);
    Map<Section, List<Section>> layout = new LinkedHashMap<>();
    for (Section panel : panels.isEmpty() ? List.of(top) : panels) {
      List<Section> own =
          panels.isEmpty() ? shared : children(panel, SERIES, " of " + panel.place(), MAX_SERIES);
      layout.put(panel, !own.isEmpty() ? own : !shared.isEmpty() ? shared : List.of(panel));
    }
    if (!layout.values().stream().flatMap(List::stream).toList().containsAll(shared)) {
      throw new InvalidInputException(
          "the top level's [[series]] would not be drawn, since every panel has its own. Remove"
              + " them, or write [[panel.series]].");
    }
    checkKeys(layout);
    List<ExperimentSpec.Plot> plots = new ArrayList<>();
    layout.forEach((panel, series) -> plots.add(plot(panel, series)));
    if (data.isPresent() && !inputs.contains(data.get())) {
      throw new InvalidInputException(
          "no series has kind = \"data\", so there is no use for a data file. Leave it out.");
    }
    return new ExperimentSpec(
        file,
        inputs,
        source,
        top.get(TITLE).orElse(ExperimentSpec.nameOf(file)),
        top.get(CAPTION),
        top.get(DESCRIPTION).orElse(""),
        top.get(ALLOW_UNCONVERGED).orElse(false),
        plots);
  }

  private static List<Section> children(
      Section parent, Key<List<JsonNode>> key, String suffix, int most) {
    List<JsonNode> tables = parent.get(key).orElse(List.of());
    if (tables.size() > most) {
      throw InvalidInputException.of(
          "%s has more than %s of [[%s]]. Split the file.", parent.place(), most, key.name());
    }
    return IntStream.range(0, tables.size())
        .mapToObj(i -> new Section(key.name() + " " + (i + 1) + suffix, tables.get(i)))
        .toList();
  }

  /** This comes first, since a misspelt key would otherwise be reported as a missing one. */
  private void checkKeys(Map<Section, List<Section>> layout) {
    Set<Section> all = new LinkedHashSet<>();
    layout.forEach(
        (panel, series) -> {
          for (Section each : series) {
            Settings settings = settings(each, panel, top);
            for (Section section : settings.sections()) {
              section.allow(kind(settings).keys());
              section.allow(List.of(kindKey));
              all.add(section);
            }
            each.allow(List.of(LABEL));
          }
          for (Section section : List.of(panel, top)) {
            section.allow(List.of(TITLE, SERIES));
            section.allow(X.all());
            section.allow(Y.all());
          }
        });
    top.allow(List.of(VERSION, CAPTION, DESCRIPTION, ALLOW_UNCONVERGED, PANELS));
    all.forEach(Section::check);
  }

  private ExperimentSpec.Plot plot(Section panel, List<Section> series) {
    List<ExperimentSpec.Entry> entries = series.stream().map(each -> entry(each, panel)).toList();
    List<Curve.Outline> outlines =
        entries.stream().flatMap(entry -> entry.curves().stream()).map(Curve::outline).toList();
    Settings settings = settings(panel, top);
    List<Key<?>> keys = kind(settings).keys();
    String title = panel.equals(top) ? "" : panel.get(TITLE).orElse(panel.summary(keys));
    return within(
        panel.place(),
        () -> {
          Projection projection =
              Projection.of(settings.get(X.quantity()), settings.get(Y.quantity()), outlines);
          checkEntries(entries, projection);
          return new ExperimentSpec.Plot(
              title,
              panel.equals(top) ? "" : panel.get(TITLE).orElse(panel.caption(keys)),
              projection,
              X.adjust(Projection.axis(projection.x(), outlines), settings),
              Y.adjust(Projection.axis(projection.y(), outlines), settings),
              entries);
        });
  }

  private static void checkEntries(List<ExperimentSpec.Entry> entries, Projection projection) {
    Set<String> labels = new HashSet<>();
    for (ExperimentSpec.Entry entry : entries) {
      if (!labels.add(entry.label())) {
        throw InvalidInputException.of(
            "Two series are called '%s'. Give each its own 'label'.", entry.label());
      }
      if (entry.curves().stream().map(Curve::outline).noneMatch(projection::shows)) {
        throw new InvalidInputException(
            "The series '%s' cannot show %s against %s. Choose another 'x' or 'y', or another panel."
                .formatted(entry.label(), projection.y(), projection.x()));
      }
    }
  }

  private ExperimentSpec.Entry entry(Section series, Section panel) {
    Settings settings = settings(flags, series, panel, top);
    SeriesKind kind = kind(settings);
    String label =
        series.get(LABEL).orElse(series.equals(panel) ? "" : series.summary(kind.keys()));
    boolean placeIsWhole = panel.equals(top) || series.place().endsWith(panel.place());
    return within(
        series.place() + (placeIsWhole ? "" : " in " + panel.place()),
        () -> {
          List<Curve> curves =
              GridCurve.of(
                  settings.grids(kind.keys()),
                  choice -> kind.curves().apply(settings.with(choice)));
          curves.forEach(curve -> points += curve.points().size());
          Grid.requireWithinLimit(points);
          return new ExperimentSpec.Entry(
              label,
              series.get(LABEL).orElse(series.equals(panel) ? "" : series.caption(kind.keys())),
              curves);
        });
  }

  private SeriesKind kind(Settings settings) {
    return settings.get(kindKey).orElse(usualKind);
  }

  private static Settings settings(Section... sections) {
    return new Settings(List.of(sections));
  }

  private static <T> T within(String place, Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidInputException e) {
      throw e.within(place + ": ");
    }
  }
}
