package org.onsager.app.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.io.Json;
import org.onsager.app.model.FittedModel;
import org.onsager.app.schema.Layout;
import org.onsager.app.score.IntervalEnds;
import org.onsager.app.score.Overflow;
import org.onsager.app.score.ResidualQuantiles;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;

/** A model as an ONNX file, whose outputs are named as the keys of a prediction in JSON. */
public final class OnnxModel {
  /** Beyond these, Φ is 0 or 1 to double precision. */
  private static final int PROBIT_FROM = -37;

  private static final int PROBIT_TO = 9;

  private final Graph graph = new Graph();
  private final FittedModel model;
  private final Spec loss;
  private final Tensor links;

  /** Refuses a model with a plugin's formula in it. */
  public OnnxModel(FittedModel model) {
    this.model = model;
    boolean noFormula =
        model
            .criterion()
            .scalar()
            .filter(scalar -> scalar.inverseLink().isEmpty() && scalar.varianceFunction().isEmpty())
            .isPresent();
    this.loss = noFormula ? Spec.of("squared") : builtIn("loss", model.criterion().loss());
    if (model.schema().layout().names().isEmpty()) {
      throw new InvalidInputException("ONNX needs an input, and this model has no columns.");
    }
    this.links = Links.of(graph, model);
  }

  static Spec builtIn(String kind, Plugin plugin) {
    if (!Catalogue.isBuiltIn(plugin)) {
      throw refusal(kind, plugin.spec());
    }
    return plugin.spec();
  }

  static InvalidInputException refusal(String kind, Spec spec) {
    return new InvalidInputException(
        "ONNX cannot hold the "
            + kind
            + " '"
            + spec.name()
            + "', which is a plugin's code. Predict with Onsager, or fit a built-in one.");
  }

  static double parameter(Spec spec, String key) {
    return Double.parseDouble(Objects.requireNonNull(spec.arguments().get(key)));
  }

  /**
   * The file. Call it once.
   *
   * @param weights the column that narrows the intervals, if one does
   */
  public byte[] toBytes(
      List<Double> times, Optional<IntervalEnds> interval, Optional<String> weights) {
    Map<String, String> notes = new TreeMap<>();
    List<String> classes = model.classLabels();
    if (!classes.isEmpty()) {
      classify(classes);
      notes.put("classes", Json.document(classes));
    } else if (!model.labels().isEmpty()) {
      graph.output("prediction", DataType.DOUBLE, model.labels().size(), links);
      interval.ifPresent(ends -> addInterval(ends, links, weights, model.labels().size()));
      notes.put("targets", Json.document(model.labels()));
    } else {
      Tensor raw = mean();
      Tensor overflows =
          model
              .baseline()
              .map(baseline -> links.above(Overflow.maxLogHazard(baseline.curves())))
              .orElseGet(raw::isNotFinite);
      Tensor mean = graph.unless(overflows, "The prediction is not a finite number", raw);
      graph.output("prediction", DataType.DOUBLE, -1, mean);
      graph.output("link", DataType.DOUBLE, -1, links);
      interval.ifPresent(ends -> addInterval(ends, mean, weights, -1));
    }
    if (!times.isEmpty()) {
      addSurvival(times);
      notes.put("times", Json.document(times));
    }
    return graph.toBytes(notes);
  }

  private Tensor mean() {
    return loss.name().equals("squared") ? links : logMean(links).exp();
  }

  /** The logarithm of the inverse link, which far from every class does not underflow. */
  private Tensor logMean(Tensor link) {
    return switch (loss.name()) {
      case "logistic", "binomial" -> link.atMost(0).minus(link.abs().times(-1).exp().plus(1).log());
      case "poisson", "gamma", "tweedie", "negative-binomial", "cox", "multinomial" -> link;
      case "probit" -> {
        // Runtimes have Erf in single precision only. Far down, log Φ(z) has the slope −z.
        DoubleUnaryOperator cumulative = model.loss().inverseLink().orElseThrow();
        double[] knots = Vectors.of(PROBIT_TO - PROBIT_FROM + 1, k -> PROBIT_FROM + k);
        yield Piecewise.of(
                link.atMost(PROBIT_TO),
                knots,
                12,
                z ->
                    new double[] {
                      Math.log(cumulative.applyAsDouble(Math.max(z, PROBIT_FROM)))
                          - PROBIT_FROM * Math.min(0, z - PROBIT_FROM)
                    })
            .atMost(0);
      }
      default -> throw refusal("loss", loss);
    };
  }

  private void classify(List<String> classes) {
    boolean two = model.labels().isEmpty();
    Tensor chosen =
        !two
            ? links.winner()
            : model.threshold().isPresent()
                ? mean().below(model.threshold().getAsDouble()).not().toIndex()
                : links.above(0).toIndex();
    graph.output(
        "prediction", DataType.STRING, -1, graph.op("Gather", graph.texts(classes), chosen));
    graph.output("link", DataType.DOUBLE, -1, two ? links : links.at(chosen));
    if (model.hasProbabilities() && two) {
      graph.output("probability", DataType.DOUBLE, -1, mean());
    } else if (model.hasProbabilities()) {
      Tensor logs =
          graph.beside(
              IntStream.range(0, classes.size()).mapToObj(k -> logMean(links.columns(k))).toList());
      Tensor odds = logs.minus(logs.at(chosen)).exp();
      Tensor shares = odds.over(odds.sum());
      graph.output("probability", DataType.DOUBLE, -1, shares.at(chosen));
      graph.output("probabilities", DataType.DOUBLE, classes.size(), shares);
    }
  }

  private void addInterval(IntervalEnds ends, Tensor means, Optional<String> weights, int width) {
    Tensor deviation = variance(means).atLeast(IntervalEnds.MIN_VARIANCE).sqrt();
    for (boolean low : new boolean[] {true, false}) {
      Tensor quantiles = quantiles(ends.plain(), ends.level(), low);
      if (weights.isPresent()) {
        Tensor weight = graph.column(weights.get(), DataType.DOUBLE);
        quantiles =
            weight
                .above(0)
                .choose(
                    quantiles(ends.weighted(), ends.level(), low).over(weight.sqrt()), quantiles);
      }
      Tensor end =
          means.plus(deviation.times(quantiles)).atLeast(ends.least()).atMost(ends.greatest());
      graph.output(
          low ? "low" : "high",
          DataType.DOUBLE,
          width,
          graph.unless(end.isNotFinite(), "The interval is not finite", end));
    }
  }

  private Tensor variance(Tensor mean) {
    return switch (loss.name()) {
      case "binomial" -> mean.times(mean.times(-1).plus(1));
      case "poisson" -> mean;
      case "gamma" -> mean.times(mean);
      case "tweedie" -> mean.power(parameter(loss, "power"));
      case "negative-binomial" -> mean.plus(mean.times(mean).over(parameter(loss, "size")));
      default -> graph.scalar(1);
    };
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

  private void addSurvival(List<Double> times) {
    double[][] logHazards =
        model.baseline().orElseThrow().curves().stream()
            .map(curve -> times.stream().mapToDouble(curve::logHazard).toArray())
            .toArray(double[][]::new);
    Tensor own =
        model
            .strata()
            .map(
                strata ->
                    Design.level(graph, (Layout.Named) model.schema().layout(), strata, false)
                        .pick(logHazards))
            .orElseGet(() -> graph.vector(logHazards[0]));
    graph.output("survival", DataType.DOUBLE, times.size(), own.plus(links).exp().times(-1).exp());
  }
}
