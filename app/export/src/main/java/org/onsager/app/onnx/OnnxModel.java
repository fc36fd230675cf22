package org.onsager.app.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.onsager.app.io.Json;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.model.Baseline;
import org.onsager.scorer.model.ClassVote;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.IntervalEnds;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Question;
import org.onsager.scorer.model.ResidualQuantiles;
import org.onsager.scorer.model.StoredModel;
import org.onsager.scorer.model.Thresholds;

/** A model as an ONNX file, whose outputs are named as the keys of a prediction in JSON. */
public final class OnnxModel {
  private final Graph graph = new Graph();
  private final StoredModel model;
  private final Family family;
  private final Tensor links;

  private OnnxModel(StoredModel model) {
    this.model = model;
    this.family = model.family();
    if (!family.isDeclared()) {
      throw refusal("loss", model.loss());
    }
    if (model.schema().layout().names().isEmpty()) {
      throw new InvalidInputException("ONNX needs an input, and this model has no columns.");
    }
    this.links = Links.of(graph, model);
  }

  static InvalidInputException refusal(String kind, String spec) {
    return InvalidInputException.of(
        "ONNX cannot hold the %s '%s', which is a plugin's code. Predict with Onsager, or fit a"
            + " built-in one.",
        kind, Spec.parse(spec).name());
  }

  /**
   * The file that answers a question. Refuses a model with a plugin's code in it.
   *
   * @param weights the column that narrows the intervals, if one does
   */
  public static byte[] write(Question question, Optional<String> weights) {
    return new OnnxModel(question.model()).toBytes(question, weights);
  }

  private byte[] toBytes(Question question, Optional<String> weights) {
    Map<String, String> notes = new TreeMap<>();
    if (!model.classes().isEmpty()) {
      family.thresholds().ifPresentOrElse(this::classifyInOrder, () -> classify(model.classes()));
      notes.put("classes", Json.document(model.classes()));
    } else {
      int width = model.labels().isEmpty() ? -1 : model.labels().size();
      Tensor means = finiteMeans();
      graph.output("prediction", DataType.DOUBLE, width, means);
      if (width < 0) {
        graph.output("link", DataType.DOUBLE, -1, links);
      } else {
        notes.put("targets", Json.document(model.labels()));
      }
      question.interval().ifPresent(ends -> addInterval(ends, means, weights, width));
    }
    if (!question.times().isEmpty()) {
      addSurvival(question);
      notes.put("times", Json.document(question.times()));
    }
    return graph.toBytes(notes);
  }

  private Tensor mean(Tensor link) {
    return Formulas.of((Expression) family.mean().orElse(Expression.X), link);
  }

  /** As {@link Answer#means} has them. */
  private Tensor finiteMeans() {
    Tensor raw = mean(links);
    double maxLink = model.baseline().map(Baseline::maxLink).orElse(Double.NEGATIVE_INFINITY);
    Tensor overflows = graph.op("And", raw.isNotFinite(), links.above(maxLink));
    return graph.unless(
        overflows,
        "The prediction is not a finite number",
        raw.isNotFinite().choose(graph.scalar(Double.NaN), raw));
  }

  /** Where {@link Family#means} moves the largest link of several classes. */
  private Tensor top(Tensor largest) {
    if (family.labels() == Family.Labels.CLASSES) {
      return graph.scalar(0);
    }
    double low = -Double.MAX_VALUE;
    double high = -1;
    for (double z = low / 2; z > low && z < high; z = low / 2 + high / 2) {
      if (family.means(z)[0] < ClassVote.MIN_PROBABILITY) {
        low = z;
      } else {
        high = z;
      }
    }
    Tensor halvings = largest.over(high).atLeast(1).log().over(-Math.log(2)).floor();
    return largest.times(graph.op("Pow", graph.scalar(2), halvings));
  }

  private void classify(List<String> classes) {
    boolean two = model.labels().isEmpty();
    Tensor chosen =
        !two
            ? links.winner()
            : model.threshold().isPresent()
                ? mean(links).below(model.threshold().getAsDouble()).not().toIndex()
                : links.above(family.boundary()).toIndex();
    graph.output(
        "prediction", DataType.STRING, -1, graph.op("Gather", graph.texts(classes), chosen));
    graph.output("link", DataType.DOUBLE, -1, two ? links : links.at(chosen));
    if (family.hasProbabilities() && two) {
      graph.output("probability", DataType.DOUBLE, -1, mean(links));
    } else if (family.hasProbabilities()) {
      Tensor odds = mean(links.minus(links.at(chosen)).plus(top(links.at(chosen))));
      Tensor shares = odds.over(odds.sum());
      graph.output("probability", DataType.DOUBLE, -1, shares.at(chosen));
      graph.output("probabilities", DataType.DOUBLE, classes.size(), shares);
    }
  }

  private void classifyInOrder(Thresholds thresholds) {
    Tensor above = mean(links.minus(graph.vector(thresholds.values())));
    Tensor none = links.times(0);
    Tensor shares =
        graph
            .beside(List.of(none.plus(1), above))
            .minus(graph.beside(List.of(above, none)))
            .atLeast(0);
    Tensor chosen = shares.winner();
    graph.output(
        "prediction",
        DataType.STRING,
        -1,
        graph.op("Gather", graph.texts(thresholds.classes()), chosen));
    graph.output("link", DataType.DOUBLE, -1, links);
    graph.output("probability", DataType.DOUBLE, -1, shares.at(chosen));
    graph.output("probabilities", DataType.DOUBLE, thresholds.classes().size(), shares);
  }

  private void addInterval(IntervalEnds ends, Tensor means, Optional<String> weights, int width) {
    Tensor deviation =
        Formulas.of((Expression) family.variance(), means)
            .atLeast(IntervalEnds.MIN_VARIANCE)
            .sqrt();
    Optional<Tensor> known = weights.map(this::weight);
    for (boolean low : new boolean[] {true, false}) {
      Tensor quantiles = quantiles(ends.residuals().plain(), ends.level(), low);
      if (known.isPresent()) {
        Tensor weight = known.get();
        quantiles =
            weight
                .above(0)
                .choose(
                    quantiles(ends.residuals().weighted(), ends.level(), low).over(weight.sqrt()),
                    quantiles);
      }
      Tensor end =
          means
              .plus(deviation.times(quantiles))
              .atLeast(family.labels().least())
              .atMost(family.labels().greatest());
      graph.output(
          low ? "low" : "high",
          DataType.DOUBLE,
          width,
          graph.unless(end.isNotFinite(), "The interval is not finite", end));
    }
  }

  /** Not positive where it is missing, which a number that the fit was told of may also mean. */
  private Tensor weight(String name) {
    Tensor weight = graph.column(name, DataType.DOUBLE);
    if (model.schema().layout() instanceof Layout.Named named) {
      for (double missing : named.conventions().naNumbers()) {
        weight = weight.is(missing).choose(graph.scalar(0), weight);
      }
    }
    return graph.unless(
        weight.below(0).or(weight.above(Double.MAX_VALUE)),
        "The weight '" + name + "' must be finite, and zero or more",
        weight);
  }

  private Tensor quantiles(List<ResidualQuantiles> tables, double level, boolean low) {
    List<Tensor> byOutput = new ArrayList<>();
    for (ResidualQuantiles table : tables) {
      double[][] byBand =
          Stream.of(low ? table.lows() : table.highs())
              .map(
                  ends -> new double[] {ResidualQuantiles.interpolate(table.levels(), ends, level)})
              .toArray(double[][]::new);
      byOutput.add(links.columns(byOutput.size()).band(table.edges()).pick(byBand));
    }
    return graph.beside(byOutput);
  }

  private void addSurvival(Question question) {
    List<Double> times = question.times();
    double[][] logHazards =
        model.baseline().orElseThrow().curves().stream()
            .map(curve -> times.stream().mapToDouble(curve::logHazard).toArray())
            .toArray(double[][]::new);
    Tensor own =
        question
            .strata()
            .map(
                strata ->
                    Design.level(graph, (Layout.Named) model.schema().layout(), strata, false)
                        .pick(logHazards))
            .orElseGet(() -> graph.vector(logHazards[0]));
    graph.output("survival", DataType.DOUBLE, times.size(), own.plus(links).exp().times(-1).exp());
  }
}
