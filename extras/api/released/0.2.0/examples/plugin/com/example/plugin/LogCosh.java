package com.example.plugin;

import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.SmoothLoss;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;

/** g = log cosh(z − y): quadratic for small residuals and linear for large ones. */
public final class LogCosh extends SmoothLoss {
  public LogCosh() {
    super(LabelDomain.REAL);
  }

  @Override
  public double value(double prediction, double label) {
    double size = Math.abs(prediction - label);
    // cosh itself would overflow for a large residual, and round to 1 for a small one.
    return size > 20 ? size - Math.log(2) : Math.log1p(2 * Math.pow(Math.sinh(size / 2), 2));
  }

  @Override
  public double first(double prediction, double label) {
    return Math.tanh(prediction - label);
  }

  @Override
  public double second(double prediction, double label) {
    return 1 / Math.pow(Math.cosh(prediction - label), 2);
  }

  @Override
  public Spec spec() {
    return Spec.of("log-cosh");
  }

  /** Registers {@code log-cosh}. */
  public static final class Factory extends Provider<Loss> {
    public Factory() {
      super(Loss.KIND, "log-cosh", "Smooth robust regression");
    }

    @Override
    public Loss create(Parameters parameters, Context context) {
      return new LogCosh();
    }
  }
}
