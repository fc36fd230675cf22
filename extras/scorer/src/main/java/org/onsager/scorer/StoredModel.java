package org.onsager.scorer;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.app.score.Overflow;
import org.onsager.app.score.ResidualQuantiles;
import org.onsager.app.score.SurvivalCurve;

/** A model file, as far as it decides predictions. */
final class StoredModel {
  private static final int LATEST_VERSION = 2;

  /** What the outputs are. */
  enum Kind {
    QUANTITY,
    TARGETS,
    TWO_CLASSES,
    ONE_VERSUS_REST,
    MULTINOMIAL,
    SURVIVAL
  }

  final Kind kind;
  final InputSchema schema;
  final Family family;
  final List<LinkFunction> links;

  /** The classes, of two the negative one first; or several targets. */
  final List<String> labels;

  /** NaN if there is none. */
  final double threshold;

  final List<ResidualQuantiles> residuals;
  final List<ResidualQuantiles> weightedResiduals;

  /** Present if it narrows an interval. */
  final Optional<Field> weights;

  final Optional<Field> strata;
  final List<SurvivalCurve> curves;
  final double maxLogHazard;

  StoredModel(String text) {
    Member root = Member.parse(text);
    requireFormat(root);
    requireBuiltIn(root);
    Member predictor = root.get("predictor");
    Optional<Member> pair =
        root.get("schema").nullable("classes").map(both -> both.withKeys("negative positive"));
    this.schema = new InputSchema(root.get("schema"), text.length());
    this.family = Family.of(root.get("loss"));
    this.kind = kind(predictor.get("kind").text(), root.get("loss"), pair.isPresent());
    if (kind == Kind.QUANTITY || kind == Kind.TWO_CLASSES) {
      this.links = List.of(LinkFunction.read(predictor, schema.columns));
      this.labels =
          pair.map(both -> List.of(both.get("negative").text(), both.get("positive").text()))
              .orElse(List.of());
    } else {
      String section = kind == Kind.ONE_VERSUS_REST ? "classes" : "outputs";
      Member parts =
          predictor
              .withKeys("kind " + section + (kind == Kind.SURVIVAL ? " baseline" : ""))
              .get(section);
      // The constants and a class's settings are counted, so that no output is lost in silence.
      root.find("training")
          .ifPresent(training -> training.get("constants").numbers(parts.keys().size()));
      if (kind == Kind.ONE_VERSUS_REST) {
        int classes = root.get("provenance").get("settings").get("classes").list().size();
        parts.require(parts.keys().size() == classes, classes + " classes");
      }
      parts.require(!parts.keys().isEmpty(), "one or more");
      this.links =
          parts.keys().stream()
              .map(key -> LinkFunction.read(parts.get(key), schema.columns))
              .toList();
      this.labels = kind == Kind.SURVIVAL ? List.of() : parts.keys();
    }
    this.threshold =
        root.find("threshold")
            .map(given -> given.require(given.number() > 0 && given.number() < 1, "a probability"))
            .map(Member::number)
            .orElse(Double.NaN);
    this.residuals = residuals(root, "residuals", links.size());
    this.weightedResiduals = residuals(root, "weightedResiduals", links.size());
    this.weights =
        weightedResiduals.isEmpty()
            ? Optional.empty()
            : root.get("provenance")
                .get("data")
                .nullable("weights")
                .map(name -> schema.field(name.text(), List.of()));
    List<Member> baselines =
        kind == Kind.SURVIVAL ? predictor.get("baseline").get("curves").list() : List.of();
    predictor.require(kind != Kind.SURVIVAL || !baselines.isEmpty(), "given a baseline");
    this.curves = baselines.stream().map(StoredModel::curve).toList();
    this.maxLogHazard = Overflow.maxLogHazard(curves);
    this.strata =
        predictor
            .find("baseline")
            .flatMap(baseline -> baseline.withKeys("event strata curves").nullable("strata"))
            .map(
                name ->
                    schema.field(
                        name.text(),
                        baselines.stream().map(curve -> curve.get("stratum").text()).toList()));
  }

  private static void requireFormat(Member root) {
    if (root.find("format").filter(format -> "onsager-model".equals(format.value())).isEmpty()) {
      throw new ScoringException("This is not an Onsager model file.");
    }
    int version = root.get("version").whole();
    if (version > LATEST_VERSION) {
      throw new ScoringException(
          "The model file has version "
              + version
              + ", and this scorer reads up to version "
              + LATEST_VERSION
              + ". Upgrade the scorer.");
    }
    root.withKeys("format version loss plugins? threshold? predictor schema training? provenance");
    Stream.of("onsager", "data", "settings").forEach(root.get("provenance")::get);
    root.find("training")
        .map(training -> training.withKeys("constants risks? means? residuals? weightedResiduals?"))
        .flatMap(training -> training.find("risks"))
        .ifPresent(
            risks ->
                risks.list().forEach(risk -> risk.withKeys("method metric value standardError")));
  }

  /** A plugin may have the name of a built-in. */
  private static void requireBuiltIn(Member root) {
    List<Member> plugins = root.find("plugins").map(Member::list).orElse(List.of());
    if (!plugins.isEmpty()) {
      String[] words = plugins.get(0).text().split(" ", -1);
      plugins.get(0).require(words.length == 2, "a kind and a name");
      throw Member.notBuiltIn(words[0], words[1]);
    }
    // Only the first release wrote version 1 for a fit to a file, and it had no newer built-in.
    Member provenance = root.get("provenance");
    if (root.get("version").whole() == 1
        && provenance.get("onsager").text().equals("0.1.0-SNAPSHOT")
        && provenance.get("data").nullable("sha256").isPresent()
        && !Family.RESERVED.contains(root.get("loss").name())) {
      throw root.get("loss").notBuiltIn("loss");
    }
  }

  private static Kind kind(String predictor, Member loss, boolean hasClasses) {
    boolean joint = predictor.equals("joint");
    return switch (loss.name()) {
      case "cox", "multinomial" ->
          loss.require(joint, "that of the predictor").name().equals("cox")
              ? Kind.SURVIVAL
              : Kind.MULTINOMIAL;
      default -> {
        loss.require(!joint || loss.name().equals("squared"), "that of the predictor");
        yield joint
            ? Kind.TARGETS
            : predictor.equals("one-versus-rest")
                ? Kind.ONE_VERSUS_REST
                : hasClasses ? Kind.TWO_CLASSES : Kind.QUANTITY;
      }
    };
  }

  private static List<ResidualQuantiles> residuals(Member root, String key, int outputs) {
    return root.find("training").flatMap(training -> training.find(key)).stream()
        .flatMap(
            all -> all.require(all.list().size() == outputs, "one for each output").list().stream())
        .map(StoredModel::quantiles)
        .toList();
  }

  private static ResidualQuantiles quantiles(Member json) {
    double[] levels = json.get("levels").ascending();
    double[] edges = json.get("edges").ascending();
    double[][] lows = json.get("low").rows(levels.length);
    double[][] highs = json.get("high").rows(levels.length);
    json.require(
        levels.length > 1 && lows.length == edges.length + 1 && highs.length == lows.length,
        "a low and a high end for each band and level");
    return new ResidualQuantiles(
        levels, json.get("coverage").numbers(levels.length), edges, lows, highs);
  }

  private static SurvivalCurve curve(Member json) {
    double[] times = json.withKeys("stratum times logHazards").get("times").ascending();
    return new SurvivalCurve(times, json.get("logHazards").numbers(times.length));
  }

  boolean classifies() {
    return kind == Kind.TWO_CLASSES || kind == Kind.ONE_VERSUS_REST || kind == Kind.MULTINOMIAL;
  }
}
