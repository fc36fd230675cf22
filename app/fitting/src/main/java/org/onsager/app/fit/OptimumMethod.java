package org.onsager.app.fit;

import java.util.function.Consumer;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.app.io.FitKind;
import org.onsager.app.read.Table;
import org.onsager.app.read.Target;
import org.onsager.app.read.TrainingData;
import org.onsager.core.Message;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;

/** A method that minimises a loss, and so takes by default the likelihood that suits the target. */
abstract class OptimumMethod implements FitMethod {
  private static final Spec CLASSIFICATION_LOSS = Spec.of("logistic");
  private static final Spec CLASSES_LOSS = Spec.of("multinomial");

  final FitRequest request;
  final Context context;

  OptimumMethod(FitRequest request, Context context) {
    this.request = request;
    this.context = context;
  }

  @Override
  public final Criterion defaultCriterion(Target target, Consumer<Message> notices) {
    if (!target.isManyWords()) {
      return FitMethod.super.defaultCriterion(target, notices);
    }
    request.requireTakenBy(FitKind.CLASSES, Message.format("the classes of '%s'", target.name()));
    return new Criterion.Joint(context.create(JointLoss.KIND, CLASSES_LOSS));
  }

  @Override
  public final Loss defaultLoss(Target target, Consumer<Message> notices) {
    target.classLikeNotice().ifPresent(notices);
    return defaultLoss(target.isTwoValued());
  }

  final Loss defaultLoss(boolean twoValued) {
    return context.create(Loss.KIND, twoValued ? CLASSIFICATION_LOSS : REGRESSION_LOSS);
  }

  @Override
  public final TrainingData encode(Table table, Loss loss) {
    return TrainingData.of(table, loss, this::frees, request.intercept());
  }
}
