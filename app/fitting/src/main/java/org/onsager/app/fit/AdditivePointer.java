package org.onsager.app.fit;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import org.onsager.algorithms.additive.ResidualLook;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.read.Inputs;
import org.onsager.app.result.AdditiveRisk;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.Layout;

/** Would curves and pairs do better than this linear fit? */
final class AdditivePointer {
  private AdditivePointer() {}

  /** Empty where an additive model cannot be fitted, or the rows are too few to tell. */
  static Optional<AdditiveRisk> of(
      FitMethod.Task task, Criterion criterion, FitMethod.Fitted fitted, LinearAlgebra algebra) {
    if (!(fitted.choice() instanceof Choice.Penalized choice)
        || choice.tuning().isEmpty()
        || task.rows().inMemory().isEmpty()
        || !(task.rows().layout() instanceof Layout.Named layout)
        || !criterion.isSmooth()
        || criterion.fits(Responses.Kind.QUANTITIES)) {
      return Optional.empty();
    }
    int[] sample = ResidualLook.sample(task.data().samples(), layout.features().size());
    if (sample.length == 0) {
      return Optional.empty();
    }
    Samples rows = task.data().samples().selectRows(sample);
    if (task.data()
        .classes(criterion)
        .filter(all -> Vectors.distinct(Vectors.select(all, sample)).length < 2)
        .isPresent()) {
      return Optional.empty();
    }
    Inputs.Encoded coded =
        task.rows().inMemory().get().table().inputs().coded().encode(name -> false, false);
    Risk risk = choice.tuning().get().risk();
    return ResidualLook.of(
            criterion,
            risk.metric(),
            (Layout.Named) coded.layout(),
            new Samples(
                coded.matrix().selectRows(sample),
                rows.labels(),
                rows.weights(),
                rows.offsets(),
                rows.counts(),
                rows.responses()),
            fitted.links(rows, algebra),
            halves(task.groups(), sample),
            algebra)
        .map(gain -> new AdditiveRisk(gain.after(risk), gain.clear()));
  }

  /** Groups stay whole, and times alternate in ten stretches. */
  private static int[] halves(Optional<Grouping> groups, int[] sample) {
    int[] codes = groups.map(found -> Vectors.select(found.codes(), sample)).orElse(sample);
    long end = Arrays.stream(codes).max().orElse(0) + 1L;
    return Arrays.stream(codes)
        .map(
            code ->
                groups.filter(Grouping::timed).isPresent()
                    ? (int) (10L * code / end % 2)
                    : new SplittableRandom(code).nextInt(2))
        .toArray();
  }
}
