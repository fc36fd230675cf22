package org.onsager.app.experiment;

import java.util.Map;
import org.onsager.app.curve.SpaceStudy;
import org.onsager.app.curve.Trials;
import org.onsager.app.sweep.Grid;
import org.onsager.core.plugin.Context;
import org.onsager.ensembles.space.FiniteSpace;

/** The keys that describe a finite space and the trials on it. */
final class SpaceKeys {
  static final Key<Boolean> PROBLEM = Key.choice("problem", Map.of("smooth", false, "hard", true));
  static final Key<Double> DECAY = Key.number("decay");
  static final Key<Double> SMOOTHNESS = Key.number("smoothness");
  static final Key<Double> NOISE = Key.number("noise");
  static final Key<Grid> SAMPLES = Key.grid("samples");
  static final Key<Integer> SIZE = Key.count("size");
  static final Key<Integer> TRIALS = Key.count("trials");

  private SpaceKeys() {}

  static SpaceStudy study(Settings settings, Context context) {
    return new SpaceStudy(
        new FiniteSpace(
            settings.get(SIZE).orElse(10_000),
            settings.get(DECAY).orElse(1.0),
            settings.get(SMOOTHNESS).orElse(0.0),
            settings.get(PROBLEM).orElse(false),
            settings.get(NOISE).orElse(0.5)),
        settings.get(SAMPLES).orElse(Grid.of(100)),
        settings.get(TRIALS).orElse(Trials.USUAL.count()),
        settings.get(Key.SEED).orElse(Trials.USUAL.seed()),
        context);
  }
}
