package org.onsager.app.io;

import java.util.List;
import java.util.stream.Collectors;
import org.onsager.core.Message.Setting;

/** The settings that messages name. A test holds each to a real flag and a real method. */
public final class Options {
  // How a file is read.
  public static final Setting MISSING = Setting.of("missing", "withMissing");
  public static final Setting ENCODING = Setting.of("encoding", "withEncoding");
  public static final Setting DELIMITER = Setting.of("delimiter", "withDelimiter");
  public static final Setting DECIMAL = Setting.of("decimal", "withDecimal");
  public static final Setting MISSING_DROP = MISSING.to("drop", "Missing.DROP");
  public static final Setting MISSING_MEAN = MISSING.to("mean", "Missing.MEAN");
  public static final Setting MISSING_LEVEL = MISSING.to("level", "Missing.LEVEL");
  public static final Setting HEADER = new Setting("header", "", "withHeader(true)");
  public static final Setting NO_HEADER = new Setting("no-header", "", "withHeader(false)");
  public static final Setting SHEET = Setting.of("sheet", "withSheet");
  public static final Setting NA = Setting.of("na", "withNa");
  public static final Setting UNSEEN_MEAN =
      new Setting("unseen", "mean", "withUnseen(Unseen.MEAN)");
  public static final Setting KEEP = new Setting("keep", "", "predict(data, keep, consumer)");
  public static final Setting DATA = new Setting("data", "", "experiment(file, seed, data)");

  // The parts that columns play.
  public static final Setting TARGET = Setting.of("target", "target");
  public static final Setting WEIGHTS = Setting.of("weights", "weights");
  public static final Setting OFFSET = Setting.of("offset", "offset");
  public static final Setting COUNTS = Setting.of("counts", "counts");
  public static final Setting EXPOSURE = Setting.of("exposure", "exposure");
  public static final Setting IGNORE = Setting.of("ignore", "ignore");
  public static final Setting CATEGORICAL = Setting.of("categorical", "categorical");
  public static final Setting EXPAND = Setting.of("expand", "expand");
  public static final Setting FOLD_COLUMN = Setting.of("fold-column", "foldColumn");
  public static final Setting TIME_COLUMN = Setting.of("time-column", "timeColumn");
  public static final Setting POSITIVE = Setting.of("positive", "positive");
  public static final Setting TRUTH = Setting.of("truth", "truth");
  public static final Setting EVENT = Setting.of("event", "event");
  public static final Setting STRATA = Setting.of("strata", "strata");

  // How a model is fitted.

  public static final Setting LOSS = Setting.of("loss", "loss");
  public static final Setting PENALTY = Setting.of("penalty", "penalty");
  public static final Setting LAMBDA = Setting.of("lambda", "lambda");
  public static final Setting SOLVER = Setting.of("solver", "solver");
  public static final Setting UNPENALIZED = Setting.of("unpenalized", "unpenalized");
  public static final Setting PENALTY_FACTOR = Setting.of("penalty-factor", "penaltyFactor");
  public static final Setting LOWER = Setting.of("lower", "lower");
  public static final Setting UPPER = Setting.of("upper", "upper");
  public static final Setting GROUP = Setting.of("group", "group");
  public static final Setting RELAX = Setting.of("relax", "relax");
  public static final Setting ADAPTIVE = new Setting("adaptive", "", "adaptive(true)");
  public static final Setting TIMES = Setting.of("times", "withTimes");
  public static final Setting TUNE = Setting.of("tune", "tune");
  public static final Setting FOLDS = Setting.of("folds", "folds");
  public static final Setting SELECT = Setting.of("select", "select");
  public static final Setting METRIC = Setting.of("metric", "metric");
  public static final Setting ERRORS = Setting.of("errors", "errors");
  public static final Setting CLASS_WEIGHTS = Setting.of("class-weights", "classWeights");
  public static final Setting TEST = Setting.of("test", "test");
  public static final Setting FILTER = Setting.of("filter", "filter");
  public static final Setting KERNEL = Setting.of("kernel", "kernel");
  public static final Setting CENTERS = Setting.of("centers", "centers");
  public static final Setting STOP = Setting.of("stop", "stop");
  public static final Setting ITERATIONS = Setting.of("iterations", "iterations");
  public static final Setting MULTICLASS = new Setting("multiclass", "", "multiclass(true)");
  public static final Setting MAX_ITERATIONS = Setting.of("max-iterations", "withMaxIterations");

  // What is asked of a fit.
  public static final Setting FORECAST_ROWS = Setting.of("forecast-rows", "forecastRows");
  public static final Setting NESTED = Setting.of("nested", "nested");
  public static final Setting INTERVALS = Setting.of("intervals", "intervals");
  public static final Setting LEVEL = Setting.of("level", "level");
  public static final Setting STABILITY = Setting.of("stability", "stability");
  public static final Setting THRESHOLD = Setting.of("threshold", "threshold");

  private Options() {}

  /** A setting whose value names a plugin. */
  public static Setting spec(Setting setting, String name) {
    return setting.to(name, (name.contains(":") ? "Spec.parse(\"" : "Spec.of(\"") + name + "\")");
  }

  /** A setting whose value is a list of names or cells. */
  public static Setting list(Setting setting, List<String> items) {
    return setting.to(
        shellWord(
            items.stream()
                .map(item -> item.contains(",") ? '"' + item + '"' : item)
                .collect(Collectors.joining(","))),
        items.stream()
            .map(item -> '"' + item.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
            .collect(Collectors.joining(", ")));
  }

  /** The text as one word for a POSIX shell. */
  public static String shellWord(String text) {
    return text.matches("[\\p{L}\\p{N}_.,:/=+@%-]+")
        ? text
        : "'" + text.replace("'", "'\\''") + "'";
  }
}
