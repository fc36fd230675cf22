package org.onsager.app.experiment;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.onsager.app.curve.APrioriCurve;
import org.onsager.app.curve.BestStopCurve;
import org.onsager.app.curve.ConcentrationCurve;
import org.onsager.app.curve.Curve;
import org.onsager.app.curve.RiskCurve;
import org.onsager.app.curve.SpaceStudy;
import org.onsager.app.curve.Trials;
import org.onsager.app.sweep.Grid;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Context;
import org.onsager.ensembles.space.FiniteSpace;

/** The kinds of series on a finite space, and the keys that describe it and its trials. */
final class SpaceSeries {
  private static final Key<Boolean> PROBLEM =
      Key.choice("problem", Map.of("smooth", false, "hard", true));
  private static final Key<Double> DECAY = Key.number("decay");
  private static final Key<Double> SMOOTHNESS = Key.number("smoothness");
  private static final Key<Double> NOISE = Key.number("noise");
  private static final Key<Grid> SAMPLES = Key.grid("samples");
  private static final Key<Double> EXPONENT = Key.number("exponent");
  private static final Key<Double> LAMBDA = Key.number("lambda");
  private static final List<Key<?>> OF_A_RISK =
      List.of(
          FilterKeys.STEP,
          PROBLEM,
          DECAY,
          SMOOTHNESS,
          NOISE,
          SAMPLES,
          Key.SIZE,
          Key.TRIALS,
          Key.SEED);

  private final Context context;
  private final FilterKeys filter;
  private final Key<SpectralFilter> residualOf;

  SpaceSeries(Context context) {
    this.context = context;
    this.filter = new FilterKeys(context);
    this.residualOf = Key.plugin("residual-of", SpectralFilter.KIND, context);
  }

  /** A filter's risk at every stage. */
  SeriesKind risk() {
    return SeriesKind.of(filter.with(OF_A_RISK), settings -> risks(settings).curve());
  }

  /** Its risk at the best stage alone. */
  SeriesKind bestStop() {
    return SeriesKind.of(
        filter.with(OF_A_RISK),
        settings -> new BestStopCurve(risks(settings), filter.filter(settings)).curve());
  }

  /** Its risk when it is stopped as the bound says. */
  SeriesKind aPrioriStop() {
    List<Key<?>> keys = Stream.concat(Stream.of(EXPONENT), OF_A_RISK.stream()).toList();
    return SeriesKind.of(filter.with(keys), this::aPriori);
  }

  /** The concentration of the sample covariance. */
  SeriesKind concentration() {
    return SeriesKind.of(
        List.of(LAMBDA, residualOf, PROBLEM, DECAY, SAMPLES, Key.SIZE, Key.TRIALS, Key.SEED),
        this::deviations);
  }

  private RiskCurve risks(Settings settings) {
    return new RiskCurve(study(settings), filter.stages(settings), settings.isOn(FilterKeys.STEP));
  }

  private Curve aPriori(Settings settings) {
    boolean supremumStep = settings.isOn(FilterKeys.STEP);
    return new APrioriCurve(
            study(settings), filter.filter(settings), settings.get(EXPONENT), supremumStep)
        .curve();
  }

  private Curve deviations(Settings settings) {
    OptionalDouble lambda =
        settings.get(LAMBDA).map(OptionalDouble::of).orElse(OptionalDouble.empty());
    return new ConcentrationCurve(study(settings), lambda, settings.get(residualOf)).curve();
  }

  private SpaceStudy study(Settings settings) {
    return new SpaceStudy(
        new FiniteSpace(
            settings.get(Key.SIZE).orElse(10_000),
            settings.get(DECAY).orElse(1.0),
            settings.get(SMOOTHNESS).orElse(0.0),
            settings.isOn(PROBLEM),
            settings.get(NOISE).orElse(0.5)),
        settings.get(SAMPLES).orElse(Grid.of(100)),
        settings.get(Key.TRIALS).orElse(Trials.USUAL.count()),
        settings.get(Key.SEED).orElse(Trials.USUAL.seed()),
        context);
  }
}
