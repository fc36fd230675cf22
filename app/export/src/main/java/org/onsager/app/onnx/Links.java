package org.onsager.app.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.expression.KernelFormula;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.LinkFunction;
import org.onsager.scorer.model.Offset;
import org.onsager.scorer.model.StoredModel;

/** The links of a model's predictors, by output. */
final class Links {
  private Links() {}

  static Tensor of(Graph graph, StoredModel model) {
    Layout layout = model.schema().layout();
    Tensor design = Design.of(graph, layout);
    List<LinkFunction> predictors = model.predictors();
    Tensor links =
        graph
            .beside(predictors.stream().map(each -> withoutIntercept(each, design)).toList())
            .plus(graph.vector(predictors.stream().mapToDouble(LinkFunction::intercept).toArray()));
    if (layout instanceof Layout.Named named && named.offset().isPresent()) {
      Offset role = named.offset().get();
      Tensor cell = graph.column(role.column(), DataType.DOUBLE);
      for (double missing : named.conventions().naNumbers()) {
        cell = graph.unless(cell.is(missing), "The input '" + role.column() + "' is missing", cell);
      }
      links = links.plus(role.exposure() ? cell.log() : cell);
    }
    return graph.unless(links.isNotFinite(), "The link is not a finite number", links);
  }

  private static Tensor withoutIntercept(LinkFunction predictor, Tensor design) {
    if (predictor instanceof LinkFunction.Linear linear) {
      return design.dot(new double[][] {linear.coefficients()}, linear.coefficients().length);
    }
    if (predictor instanceof LinkFunction.Additive additive) {
      return AdditiveLinks.of(additive.terms(), design);
    }
    LinkFunction.KernelSum model = (LinkFunction.KernelSum) predictor;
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
  private static Tensor kernel(LinkFunction.KernelSum model, Tensor point) {
    KernelFormula formula =
        model.formula().orElseThrow(() -> OnnxModel.refusal("kernel", model.kernel()));
    double[][] centres = model.centers();
    int width = model.columns().length;
    return Formulas.of(
        formula.profile(),
        formula.radial() ? squaredDistances(point, centres, width) : point.dot(centres, width));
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
