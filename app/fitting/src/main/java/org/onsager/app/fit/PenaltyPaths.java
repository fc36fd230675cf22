package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.core.validation.Risk;

/** Makes a path of fits compact, to be kept with the result. */
final class PenaltyPaths {
  private PenaltyPaths() {}

  /** One for each output. Unless it is whole, only the points that can be selected have optima. */
  static List<PenaltyPath> of(
      Fit chosen, Optional<TunedFit> tuned, double[] deviations, boolean whole) {
    List<Fit> fits = tuned.map(TunedFit::path).orElse(List.of(chosen));
    List<List<PathPoint>> points =
        chosen.models().stream().<List<PathPoint>>map(model -> new ArrayList<>()).toList();
    for (int k = 0; k < fits.size(); k++) {
      Fit fit = fits.get(k);
      Optional<Risk> risk =
          tuned.isPresent() ? tuned.get().assessment().risks().get(k) : Optional.empty();
      boolean wanted =
          whole
              || tuned.isEmpty()
              || k == tuned.get().best()
              || k == tuned.get().withinOneStandardError();
      List<LinearModel> models = wanted && fit.solution().converged() ? fit.models() : List.of();
      for (int output = 0; output < points.size(); output++) {
        Optional<PathPoint.Optimum> optimum =
            models.stream()
                .skip(output)
                .findFirst()
                .map(
                    model ->
                        new PathPoint.Optimum(
                            fit.solution().optimum().objective(), model, deviations));
        points.get(output).add(new PathPoint(fit.lambda(), optimum, risk));
      }
    }
    return points.stream()
        .map(
            each ->
                new PenaltyPath(
                    each,
                    tuned.map(TunedFit::chosen).orElse(0),
                    tuned.map(TunedFit::best).orElse(0),
                    tuned.map(TunedFit::withinOneStandardError).orElse(0)))
        .toList();
  }
}
