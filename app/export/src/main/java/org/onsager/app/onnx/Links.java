package org.onsager.app.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.app.model.FittedModel;
import org.onsager.app.schema.Layout;
import org.onsager.app.schema.Offset;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;

/** The links of a model's predictors, by output. */
final class Links {
  private Links() {}

  static Tensor of(Graph graph, FittedModel model) {
    Layout layout = model.schema().layout();
    Tensor design = Design.of(graph, layout);
    List<Predictor> predictors = model.predictors();
    Tensor links =
        graph
            .beside(predictors.stream().map(each -> withoutIntercept(each, design)).toList())
            .plus(graph.vector(predictors.stream().mapToDouble(Predictor::intercept).toArray()));
    if (layout instanceof Layout.Named named && named.offset().isPresent()) {
      Offset role = named.offset().get();
      Tensor cell = graph.column(role.column(), DataType.DOUBLE);
      for (double missing : Design.namedNumbers(named)) {
        cell = graph.unless(cell.is(missing), "The input '" + role.column() + "' is missing", cell);
      }
      links = links.plus(role.exposure() ? cell.log() : cell);
    }
    return graph.unless(links.isNotFinite(), "The link is not a finite number", links);
  }

  private static Tensor withoutIntercept(Predictor predictor, Tensor design) {
    if (predictor instanceof LinearModel linear) {
      return design.dot(new double[][] {linear.coefficients()}, linear.coefficients().length);
    }
    KernelModel model = (KernelModel) predictor;
    Graph graph = design.graph();
    // ONNX Runtime would round a factor next to a matrix product to single precision.
    Tensor point =
        design
            .columns(model.columns())
            .over(graph.vector(model.scales()))
            .minus(
                graph.vector(
                    Vectors.of(model.shifts().length, j -> model.shifts()[j] / model.scales()[j])));
    return kernel(model, point).dot(new double[][] {model.coefficients()}, model.centers().length);
  }

  /** Between each row and each centre. */
  private static Tensor kernel(KernelModel model, Tensor point) {
    Spec spec = OnnxModel.builtIn("kernel", model.kernel());
    double[][] centres = model.centers();
    int width = model.columns().length;
    if (spec.name().equals("polynomial")) {
      double[][] shrunk =
          Stream.of(centres)
              .map(centre -> Vectors.scaled(1.0 / Math.max(1, width), centre))
              .toArray(double[][]::new);
      return point.dot(shrunk, width).plus(1).power(OnnxModel.parameter(spec, "degree"));
    }
    if (spec.name().equals("linear")) {
      return point.dot(centres, width);
    }
    Tensor squares =
        squaredDistances(point, centres, width)
            .over(Math.pow(OnnxModel.parameter(spec, "width"), 2));
    return switch (spec.name()) {
      case "gaussian" -> squares.times(-0.5).exp();
      case "laplacian" -> squares.sqrt().times(-1).exp();
      case "matern" -> {
        double order = OnnxModel.parameter(spec, "order");
        Tensor u = squares.times(2 * order).sqrt().atMost(1e3);
        yield u.times(order > 2 ? 1.0 / 3 : 0).plus(1).times(u).plus(1).times(u.times(-1).exp());
      }
      default -> throw OnnxModel.refusal("kernel", spec);
    };
  }

  /** By |a|² + |b|² − 2a·b, about the centres' mean so that large coordinates do not cancel. */
  private static Tensor squaredDistances(Tensor point, double[][] centres, int width) {
    Graph graph = point.graph();
    double[] mean =
        Vectors.of(
            width,
            j -> Stream.of(centres).mapToDouble(centre -> centre[j]).average().orElseThrow());
    double[][] near =
        Stream.of(centres).map(centre -> Vectors.plus(centre, -1, mean)).toArray(double[][]::new);
    Tensor moved = point.minus(graph.vector(mean));
    Tensor lengths =
        moved
            .times(moved)
            .sum()
            .plus(graph.vector(Vectors.of(near.length, k -> Math.pow(Vectors.norm(near[k]), 2))));
    Tensor squares = lengths.minus(moved.dot(near, width).times(2));
    // At a centre only rounding is left, which a root would magnify.
    return squares.above(lengths.times(1e-14)).choose(squares, graph.scalar(0));
  }
}
