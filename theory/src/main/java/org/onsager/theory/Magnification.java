package org.onsager.theory;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.random.RandomGenerator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Teacher;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Columns;

/**
 * Resolves an error that is smaller than the equations' own noise. Near exact recovery the estimate
 * is linear in what keeps it from the signal: the labels' noise, and under a smooth loss λ. So
 * these are magnified until the error stands out, and it is scaled back. The support is the same at
 * every magnification.
 */
final class Magnification {
  /** The relative mse from which the equations' own noise changes the seventh digit at most. */
  private static final double RESOLVED = 1e-11;

  /** Beyond this relative mse, the estimate need not be linear to four digits. */
  private static final double LINEAR = 1e-7;

  private static final double STRIDE = 4;
  private static final int MAX_STRIDES = 40;

  private Magnification() {}

  /** The forecast, mended if its error is not resolved. */
  static Forecast resolved(Setting setting, Forecast rough) {
    double rho = setting.prior().secondMoment();
    Optional<List<Component>> noise = setting.teacher().additiveNoise();
    if (noise.isEmpty() || rough.fields().isEmpty() || seen(setting, rough) >= RESOLVED * rho) {
      return rough;
    }
    boolean smooth = setting.loss().derivatives().isPresent();
    double size =
        Math.max(smooth ? rough.lambda() : 0, Math.sqrt(Component.secondMoment(noise.get())));
    DoubleFunction<Forecast> at =
        factor ->
            new ReplicaEquations(
                    new Setting(
                        setting.loss(),
                        setting.penalty(),
                        setting.ensemble(),
                        new Louder(setting.teacher(), factor),
                        setting.prior()))
                .new Sweep()
                .withNoiseFloor(rough.alpha(), rough.lambda() * (smooth ? factor : 1));
    // Most of the way is safe to take at once.
    double factor = Math.max(STRIDE, 1e-10 * Math.sqrt(rho) / size);
    for (int strides = 0; strides < MAX_STRIDES && factor < 1e250; strides++, factor *= STRIDE) {
      Forecast magnified = at.apply(factor);
      double mse = seen(setting, magnified);
      if (mse >= RESOLVED * rho) {
        boolean linear =
            mse < LINEAR * rho
                && Math.abs(seen(setting, at.apply(2 * factor)) / (4 * mse) - 1) < 0.01;
        return linear ? scaledBack(setting, rough, magnified, factor) : unresolved(rough);
      }
    }
    return unresolved(rough);
  }

  /** The mse that columns of zeros leave, whatever the noise. */
  private static double lost(Setting setting) {
    return Columns.unseenPower(setting.ensemble()) * setting.prior().secondMoment();
  }

  private static double seen(Setting setting, Forecast forecast) {
    return forecast.orInfinite(Observable.MSE) - lost(setting);
  }

  private static Forecast unresolved(Forecast rough) {
    return rough.withRemark(
        "The mse is too small for the equations to resolve, and so is the support.");
  }

  private static Forecast scaledBack(
      Setting setting, Forecast rough, Forecast magnified, double factor) {
    Overlaps large = magnified.observables().orElseThrow().overlaps();
    boolean smooth = setting.loss().derivatives().isPresent();
    double lost = lost(setting);
    double reach = large.rho() - lost;
    double square = factor * factor;
    double alpha = rough.alpha();
    double trainLoss = magnified.get(Observable.TRAIN_LOSS) / (smooth ? square : factor);
    Forecast near =
        lost > 0 ? rough : new Reading(Blocks.of(setting, alpha, rough.lambda())).exact();
    double penalty = near.get(Observable.OBJECTIVE) - alpha * near.get(Observable.TRAIN_LOSS);
    Observables observables =
        new Observables(
            new Overlaps(
                large.rho(),
                reach + (large.m() - reach) / factor,
                reach + (large.q() - reach) / factor,
                lost + (large.mse() - lost) / square,
                large.support()),
            magnified.get(Observable.TEST_ERROR) / square,
            OptionalDouble.of(trainLoss),
            OptionalDouble.of(alpha * trainLoss + penalty));
    // Only then are the precisions the same at every magnification.
    Optional<Fields> fields =
        magnified
            .fields()
            .filter(each -> smooth && setting.penalty().curvature().lower() == 0)
            .map(
                each ->
                    new Fields(
                        scaledBack(each.toSignal(), factor),
                        scaledBack(each.fromSignal(), factor),
                        scaledBack(each.toOutput(), factor),
                        scaledBack(each.fromOutput(), factor)));
    return new Forecast(
        alpha,
        rough.lambda(),
        Optional.of(observables),
        "",
        (fields.isPresent() ? magnified : rough).rateBound(),
        magnified.rate(),
        fields,
        Optional.empty());
  }

  private static Fields.Field scaledBack(Fields.Field field, double factor) {
    return new Fields.Field(
        field.precision(),
        field.precision() + (field.overlap() - field.precision()) / factor,
        field.variance() / (factor * factor));
  }

  /** A teacher with its additive noise multiplied, for the equations alone. */
  private record Louder(Teacher teacher, double factor) implements Teacher {
    @Override
    public Optional<List<Component>> additiveNoise() {
      return teacher
          .additiveNoise()
          .map(
              noise ->
                  noise.stream()
                      .filter(part -> part.weight() > 0)
                      .map(
                          part ->
                              new Component(
                                  part.weight(),
                                  factor * part.mean(),
                                  factor * part.variance() * factor))
                      .toList());
    }

    @Override
    public LabelDomain labels() {
      return teacher.labels();
    }

    @Override
    public double draw(double truth, RandomGenerator random) {
      return truth + factor * (teacher.draw(truth, random) - truth);
    }

    @Override
    public List<Outcome> outcomes(double variance) {
      return teacher.outcomes(variance);
    }

    @Override
    public Spec spec() {
      return teacher.spec();
    }
  }
}
