package org.onsager.app.experiment;

import java.util.List;
import org.onsager.app.curve.APrioriCurve;
import org.onsager.app.curve.Curve;
import org.onsager.core.plugin.Context;

/** A filter on a finite space, stopped when the bound says. */
final class APrioriSeries implements SeriesKind {
  private static final Key<Double> EXPONENT = Key.number("exponent");

  private final Context context;
  private final FilterKeys filter;

  APrioriSeries(Context context) {
    this.context = context;
    this.filter = new FilterKeys(context);
  }

  @Override
  public List<Key<?>> keys() {
    return filter.with(
        EXPONENT,
        FilterKeys.STEP,
        SpaceKeys.PROBLEM,
        SpaceKeys.DECAY,
        SpaceKeys.SMOOTHNESS,
        SpaceKeys.NOISE,
        SpaceKeys.SAMPLES,
        SpaceKeys.SIZE,
        SpaceKeys.TRIALS,
        Key.SEED);
  }

  @Override
  public List<Curve> curves(Settings settings) {
    return List.of(
        new APrioriCurve(
            SpaceKeys.study(settings, context),
            filter.filter(settings),
            settings.get(EXPONENT),
            settings.get(FilterKeys.STEP).orElse(false)));
  }
}
