package org.onsager.app.simulation;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.LongStream;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Spectrum;
import org.onsager.core.teacher.Teacher;

/**
 * How the trials of one point are run, as plain data.
 *
 * @param gain see {@link Spectrum#gain}
 * @param fullRank whether the matrix tells all coefficients apart
 * @param tolerance the optimality residual to reach
 * @param tracedIterations 0 to solve to the optimum; for a filter, the number of its stages
 */
record Plan(
    Specs specs,
    int rows,
    int columns,
    double lambda,
    double gain,
    boolean fullRank,
    Spec solver,
    double tolerance,
    Footprint footprint,
    int tracedIterations)
    implements Serializable {
  /** A {@link Setting} that another machine can rebuild. */
  record Specs(Spec loss, Spec penalty, Spec ensemble, Spec teacher, Spec prior)
      implements Serializable {
    static Specs of(Setting setting) {
      return new Specs(
          setting.loss().standaloneSpec(),
          setting.penalty().standaloneSpec(),
          setting.ensemble().standaloneSpec(),
          setting.teacher().standaloneSpec(),
          setting.prior().standaloneSpec());
    }

    Setting build(Context context) {
      return new Setting(
          context.create(Loss.KIND, loss),
          context.create(Regularizer.KIND, penalty),
          context.create(Ensemble.KIND, ensemble),
          context.create(Teacher.KIND, teacher),
          context.create(Prior.KIND, prior));
    }
  }

  /**
   * Each trial's seed comes from the base seed, the law of the data and the trial's index alone.
   * Points that differ only in the student therefore see the same data, and compare in pairs.
   */
  LongStream seeds(long seed, int count) {
    String identity =
        List.of(seed, specs.ensemble(), specs.teacher(), specs.prior(), rows, columns).toString();
    UUID hash = UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8));
    return new SplittableRandom(hash.getMostSignificantBits() ^ hash.getLeastSignificantBits())
        .longs(count);
  }
}
