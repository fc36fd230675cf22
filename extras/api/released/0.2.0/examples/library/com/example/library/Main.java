package com.example.library;

import java.util.Locale;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.solver.Auto;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.losses.Squared;
import org.onsager.regularizers.Lasso;

/** The lasso on four rows: it shrinks their slope from 2 to 2 − λ. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    LinearAlgebra algebra = LinearAlgebra.portable();
    Estimator estimator = new Estimator(new Squared(), new Lasso(), new Auto(algebra), algebra);
    double[][] rows = {{-1}, {-1}, {1}, {1}};
    Samples samples = Samples.of(DenseMatrix.ofRows(rows), new double[] {0, 2, 4, 6});
    LinearModel model = estimator.fit(samples, 0.5).model();
    System.out.printf(Locale.ROOT, "slope %.4f%n", model.coefficients()[0]);
  }
}
