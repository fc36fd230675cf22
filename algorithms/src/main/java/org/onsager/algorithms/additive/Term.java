package org.onsager.algorithms.additive;

import java.util.List;
import org.onsager.core.linear.CodedMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.TermAxis;

/** A term while it is fitted. Its arrays are by output, and then by direction of its basis. */
final class Term {
  final List<CodedInput> inputs;
  final CodedMatrix matrix;
  final Basis basis;
  final double[][] coefficients;

  /** Of the prior. */
  final double[][] variances;

  /** The share of each coefficient that the rows determine, and not the prior. */
  final double[][] freedoms;

  /** By output, and then by part. */
  final double[][] partVariances;

  /** By output, how hard its steps are pressed towards 0, if it has any. */
  final double[] sparsity;

  Term(List<CodedInput> inputs, CodedMatrix matrix, Basis basis, int outputs, double variance) {
    this.inputs = inputs;
    this.sparsity = new double[outputs];
    this.matrix = matrix;
    this.basis = basis;
    this.coefficients = new double[outputs][basis.size()];
    this.freedoms = new double[outputs][basis.size()];
    this.variances = Vectors.table(outputs, k -> Vectors.filled(basis.size(), variance));
    this.partVariances =
        Vectors.table(outputs, k -> Vectors.filled(basis.parts().size(), variance));
  }

  /** Whether it has two inputs, or three. */
  boolean isPair() {
    return inputs.size() > 1;
  }

  List<TermAxis> axes() {
    return inputs.stream()
        .map(input -> isPair() ? input.margin().orElseThrow().axis() : input.axis())
        .toList();
  }
}
