package org.onsager.app.onnx;

import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.expression.Normal;

/** Expressions as operators, for each entry of a tensor. */
final class Formulas {
  private Formulas() {}

  static Tensor of(Expression expression, Tensor x) {
    Graph graph = x.graph();
    Tensor[] in = expression.arguments().stream().map(each -> of(each, x)).toArray(Tensor[]::new);
    return switch (expression.operator()) {
      // Of the shape of x, or a runtime would round a factor next to a matrix product.
      case NUMBER -> graph.op("Expand", graph.scalar(expression.number()), graph.op("Shape", x));
      case X -> x;
      case PLUS -> in[0].plus(in[1]);
      case MINUS -> in[0].minus(in[1]);
      case TIMES -> in[0].times(in[1]);
      case OVER -> in[0].over(in[1]);
      case NEGATE -> graph.op("Neg", in);
      case POW -> graph.op("Pow", in);
      case MIN -> graph.op("Min", in);
      case MAX -> graph.op("Max", in);
      case ABS -> in[0].abs();
      case SQRT -> in[0].sqrt();
      case EXP -> in[0].exp();
      case EXPM1 -> expm1(in[0]);
      case LOG -> in[0].log();
      case LOG1P -> log1p(in[0]);
      case LOGISTIC -> in[0].atMost(0).exp().over(in[0].abs().times(-1).exp().plus(1));
      case NORMAL -> normal(in[0]);
    };
  }

  /** Kahan's form, in which the quotient undoes the rounding of eˣ. */
  private static Tensor expm1(Tensor x) {
    Tensor u = x.exp();
    Tensor near = u.is(1).choose(x, u.minus(1).times(x).over(u.log()));
    return x.abs().below(1).choose(near, u.minus(1));
  }

  /** Likewise for the rounding of 1 + x. */
  private static Tensor log1p(Tensor x) {
    Tensor u = x.plus(1);
    Tensor near = u.is(1).choose(x, u.log().times(x).over(u.minus(1)));
    return x.abs().below(1).choose(near, u.log());
  }

  /** By the rule of {@link Normal}, since runtimes have Erf in single precision only. */
  private static Tensor normal(Tensor z) {
    Graph graph = z.graph();
    Tensor t = z.abs().atMost(Normal.FAR);
    Tensor square = t.times(t);
    Tensor sum = graph.scalar(0);
    for (int k = Normal.NODES - 1; k >= 0; k--) {
      sum = sum.plus(graph.scalar(Normal.weight(k)).over(square.plus(Normal.square(k))));
    }
    Tensor pole = t.below(Normal.POLE).toNumber().over(t.times(Normal.POLE).exp().plus(1));
    Tensor tail = t.times(sum).times(square.times(-0.5).exp()).plus(pole);
    return z.above(0).choose(graph.scalar(1).minus(tail), tail);
  }
}
