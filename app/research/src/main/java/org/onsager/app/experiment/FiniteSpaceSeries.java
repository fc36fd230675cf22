package org.onsager.app.experiment;

import java.util.List;
import org.onsager.app.curve.BestStopCurve;
import org.onsager.app.curve.Curve;
import org.onsager.app.curve.RiskCurve;
import org.onsager.core.plugin.Context;

/** A filter on a finite space: its risk at every stage, or at the best one alone. */
final class FiniteSpaceSeries implements SeriesKind {

  private final Context context;
  private final FilterKeys filter;
  private final boolean bestOnly;

  FiniteSpaceSeries(Context context, boolean bestOnly) {
    this.context = context;
    this.filter = new FilterKeys(context);
    this.bestOnly = bestOnly;
  }

  @Override
  public List<Key<?>> keys() {
    return filter.with(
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
    RiskCurve risks =
        new RiskCurve(
            SpaceKeys.study(settings, context),
            filter.stages(settings),
            settings.get(FilterKeys.STEP).orElse(false));
    return List.of(bestOnly ? new BestStopCurve(risks, filter.filter(settings)) : risks);
  }
}
