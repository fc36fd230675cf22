package org.onsager.app.cli;

import com.google.common.primitives.Doubles;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Model;
import org.onsager.app.sweep.Grid;
import picocli.CommandLine.Option;

/** What a saved model is to give beside its predictions. */
final class AnswerFlags {
  @Option(
      names = "--times",
      paramLabel = "GRID",
      description = "For a survival model: add the chance to outlive each of these times.")
  @Nullable Grid times;

  @Option(
      names = "--interval",
      paramLabel = "LEVEL",
      description = "Add low and high, between which the label lies with this probability.")
  @Nullable Double interval;

  List<Double> times() {
    return times == null ? List.of() : times.values();
  }

  Model applyTo(Model model) {
    Model timed = times().isEmpty() ? model : model.withTimes(Doubles.toArray(times()));
    return interval == null ? timed : timed.withInterval(interval);
  }
}
