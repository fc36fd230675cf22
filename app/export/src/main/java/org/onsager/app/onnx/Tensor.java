package org.onsager.app.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;

/** A value in a {@link Graph}, with a row for each row of data. Each method adds operators. */
record Tensor(Graph graph, String name) {
  Tensor plus(Tensor other) {
    return graph.op("Add", this, other);
  }

  Tensor plus(double number) {
    return plus(graph.scalar(number));
  }

  Tensor minus(Tensor other) {
    return graph.op("Sub", this, other);
  }

  Tensor minus(double number) {
    return minus(graph.scalar(number));
  }

  Tensor times(Tensor other) {
    return graph.op("Mul", this, other);
  }

  Tensor times(double number) {
    return times(graph.scalar(number));
  }

  Tensor over(Tensor other) {
    return graph.op("Div", this, other);
  }

  Tensor over(double number) {
    return over(graph.scalar(number));
  }

  Tensor is(Tensor other) {
    return graph.op("Equal", this, other);
  }

  Tensor is(double number) {
    return is(graph.scalar(number));
  }

  Tensor above(Tensor other) {
    return graph.op("Greater", this, other);
  }

  Tensor above(double number) {
    return above(graph.scalar(number));
  }

  Tensor below(Tensor other) {
    return graph.op("Less", this, other);
  }

  Tensor below(double number) {
    return below(graph.scalar(number));
  }

  Tensor or(Tensor other) {
    return graph.op("Or", this, other);
  }

  Tensor not() {
    return graph.op("Not", this);
  }

  Tensor exp() {
    return graph.op("Exp", this);
  }

  Tensor log() {
    return graph.op("Log", this);
  }

  Tensor sqrt() {
    return graph.op("Sqrt", this);
  }

  Tensor abs() {
    return graph.op("Abs", this);
  }

  Tensor atLeast(double least) {
    return graph.op("Max", this, graph.scalar(least));
  }

  Tensor atMost(double greatest) {
    return graph.op("Min", this, graph.scalar(greatest));
  }

  /** Older runtimes have no Floor for doubles. */
  Tensor floor() {
    Tensor nearest = graph.op("Round", this);
    return nearest.minus(nearest.above(this).toNumber());
  }

  /** Infinities have no finite difference from themselves either. */
  Tensor isNotFinite() {
    return minus(this).is(0).not();
  }

  /** Of a condition. */
  Tensor choose(Tensor ifTrue, Tensor ifFalse) {
    return graph.op("Where", this, ifTrue, ifFalse);
  }

  Tensor toNumber() {
    return graph.op("Cast", "to", DataType.DOUBLE_VALUE, this);
  }

  Tensor toIndex() {
    return graph.op("Cast", "to", DataType.INT64_VALUE, this);
  }

  /** Of each row. */
  Tensor sum() {
    return graph.op("ReduceSum", this, graph.indices(1));
  }

  /** The place of each row's largest entry, and of equals the first. */
  Tensor winner() {
    return graph.op("ArgMax", "axis", 1, this);
  }

  /** Each row's entry at its index. */
  Tensor at(Tensor index) {
    return graph.op("GatherElements", "axis", 1, this, index);
  }

  Tensor columns(int... places) {
    return graph.op("Gather", "axis", 1, this, graph.indices(places));
  }

  /** The product with the transpose of a constant matrix. */
  Tensor dot(double[][] rows, int width) {
    return graph.op("MatMul", this, graph.op("Transpose", graph.table(rows, width)));
  }

  /** For a column of positions, those rows of a constant matrix. */
  Tensor pick(double[][] rows) {
    return graph.op(
        "Gather",
        graph.table(rows, rows[0].length),
        graph.op("Squeeze", toIndex(), graph.indices(1)));
  }

  /** For a column of positions, those entries of a vector. */
  Tensor entryOf(Tensor vector) {
    return graph.op("Gather", vector, toIndex());
  }

  /** For a column, how many of these ascending edges each entry has reached. */
  Tensor band(double[] edges) {
    return edges.length == 0 ? times(0) : below(graph.vector(edges)).not().toNumber().sum();
  }
}
