package org.onsager.algorithms.tune;

import java.util.Optional;
import java.util.function.Supplier;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Tuner;

/**
 * The one policy between leave-one-out and K-fold. It takes folds where one step cannot be had,
 * where it would cost more than they do, and where refits of single rows cannot settle a doubt of
 * it. The assessment says which and why.
 */
public final class AutoTuner implements Tuner {
  private static final String NAME = "auto";

  private static final double TOLERANCE = 0.1;

  /**
   * Ten folds take as long, at one λ, as so many passes over the rows would at the speed of a dense
   * factorisation.
   */
  private static final double FOLD_PASSES = 1000;

  /**
   * One step may take so many times the memory of the rows, as folds do, and so many numbers more.
   */
  private static final double ROOM = 8;

  private static final double SPARE_ROOM = 1 << 26;

  /** The tuner that {@code auto} names. */
  public AutoTuner() {}

  @Override
  public double tolerance() {
    return TOLERANCE;
  }

  private static Optional<String> expense(LambdaPath.Cost cost) {
    return Optional.of("it costs less than leave-one-out with so many coefficients")
        .filter(
            unused ->
                cost.influence() > FOLD_PASSES * cost.pass()
                    || cost.room() > ROOM * cost.data() + SPARE_ROOM);
  }

  @Override
  public Supplier<Assessment> open(LambdaPath path) {
    return new Choice(path, new OneStepRisks(path, new LeaveOneOut()), objection(path));
  }

  /**
   * As if the path went on: by its folds if it took them, and else in doubt only as it would be.
   */
  @Override
  public Supplier<Assessment> openAhead(LambdaPath ahead, Supplier<Assessment> behind) {
    return behind instanceof Choice before
        ? new Choice(ahead, before.oneStep.continued(ahead), before.objection)
        : open(ahead);
  }

  private static Optional<String> objection(LambdaPath path) {
    return path.folds() instanceof Resampling.Groups
        ? Optional.of("the folds were given")
        : path.influenceObstacle().or(path::influenceDoubt).or(() -> expense(path.cost()));
  }

  private static final class Choice implements Supplier<Assessment> {
    private final LambdaPath path;
    private final OneStepRisks oneStep;
    private Optional<String> objection;

    Choice(LambdaPath path, OneStepRisks oneStep, Optional<String> objection) {
      this.path = path;
      this.oneStep = oneStep;
      this.objection = objection;
    }

    @Override
    public Assessment get() {
      objection = objection.or(oneStep::earlyDoubt);

      if (objection.isEmpty()) {

        Assessment assessment = oneStep.assess();
        objection = oneStep.doubt();
        if (objection.isEmpty()) {
          return new Assessment(
              assessment.method(),
              assessment.risks(),
              "Leave-one-out was used, because "
                  + (oneStep.isExact()
                      ? "it is exact for this loss and penalty."
                      : oneStep.refits() > 0
                          ? "the few rows of high leverage could be refitted."
                          : "no leverage is high enough to affect the choice."));
        }
      }
      return new Assessment(
          new KFold(),
          path.validate(path.folds()),
          "K-fold cross-validation was used, because " + objection.orElseThrow() + ".");
    }
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code auto}. */
  public static final class Factory extends SimpleProvider<Tuner> {
    /** Called by the service loader. */
    public Factory() {
      super(Tuner.KIND, NAME, "Leave-one-out where it is reliable, else K-fold", AutoTuner::new);
    }
  }
}
