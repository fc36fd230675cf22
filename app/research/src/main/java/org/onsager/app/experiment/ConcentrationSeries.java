package org.onsager.app.experiment;

import java.util.List;
import java.util.OptionalDouble;
import org.onsager.app.curve.ConcentrationCurve;
import org.onsager.app.curve.Curve;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Context;

/** The concentration of the sample covariance on a finite space. */
record ConcentrationSeries(Context context, Key<SpectralFilter> filter) implements SeriesKind {
  private static final Key<Double> LAMBDA = Key.number("lambda");

  ConcentrationSeries(Context context) {
    this(context, Key.plugin("residual-of", SpectralFilter.KIND, context));
  }

  @Override
  public List<Key<?>> keys() {
    return List.of(
        LAMBDA,
        filter,
        SpaceKeys.PROBLEM,
        SpaceKeys.DECAY,
        SpaceKeys.SAMPLES,
        SpaceKeys.SIZE,
        SpaceKeys.TRIALS,
        Key.SEED);
  }

  @Override
  public List<Curve> curves(Settings settings) {
    return List.of(
        new ConcentrationCurve(
            SpaceKeys.study(settings, context),
            settings.get(LAMBDA).map(OptionalDouble::of).orElse(OptionalDouble.empty()),
            settings.get(filter)));
  }
}
