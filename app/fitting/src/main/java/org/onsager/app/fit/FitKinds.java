package org.onsager.app.fit;

import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.app.io.FitKind;
import org.onsager.app.io.OptionMap;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;

/** Tells which kinds of fit a request is of, and holds its settings to what each of them takes. */
final class FitKinds {
  private static final Spec SURVIVAL_LOSS = Spec.of("cox");

  private FitKinds() {}

  /** Returns the joint loss if anything asks for one, or else any loss that was given. */
  static Optional<Criterion> check(Source source, OptionMap options, Context context) {
    FitKind rows =
        source instanceof Source.Distributed
            ? FitKind.DISTRIBUTED
            : source instanceof Source.InMemory ? FitKind.SAMPLES : FitKind.FILE;
    options.requireTakenBy(rows);
    Optional<Plugin> loss = options.find(Options.LOSS);
    Optional<Message> joint = jointSetting(options);
    if (joint.isEmpty()) {
      options.requireTakenBy(
          options.has(Options.MULTICLASS) ? FitKind.ONE_VERSUS_REST : FitKind.SCALAR,
          Options.MULTICLASS);
    } else if (rows == FitKind.DISTRIBUTED) {
      throw rows.refusal(joint.get(), Message.of());
    } else {
      loss = Optional.of(checkJoint(options, joint.get(), context));
    }
    if (options.has(Options.ADDITIVE)) {
      options.requireTakenBy(FitKind.ADDITIVE, Options.ADDITIVE);
    } else {
      options.requireTakenBy(
          options.has(Options.FILTER) ? FitKind.FILTERED : FitKind.PENALIZED, Options.FILTER);
    }
    options.requireConsistent();
    Optional<Criterion> criterion = loss.map(Criterion::of);
    if (rows != FitKind.SAMPLES
        && !options.has(Options.EVENT)
        && criterion.filter(given -> given.fits(Responses.Kind.SURVIVAL)).isPresent()) {
      throw new InvalidInputException(
          Message.format(
                  "The loss '%s' takes the target as a time, and needs to know which times are"
                      + " censored.",
                  criterion.get().spec())
              .mend(
                  "Name the column that is 1 for an event and 0 for a censored row with %s.",
                  Options.EVENT));
    }
    return criterion;
  }

  /** The setting that asks for a joint loss, if any does. */
  private static Optional<Message> jointSetting(OptionMap options) {
    Optional<Plugin> loss = options.find(Options.LOSS).filter(given -> !(given instanceof Loss));
    if (loss.isPresent()) {
      return Optional.of(Message.of(Options.spec(Options.LOSS, loss.get().spec().toString())));
    }
    return options.get(Options.TARGET).size() > 1
        ? Optional.of(Message.format("a second %s", Options.TARGET))
        : Stream.of(Options.EVENT, Options.STRATA, Options.START)
            .filter(options::has)
            .findFirst()
            .map(Message::of);
  }

  private static JointLoss checkJoint(OptionMap options, Message cause, Context context) {
    boolean several = options.get(Options.TARGET).size() > 1;
    JointLoss loss = jointLoss(options.find(Options.LOSS), several, cause, context);
    FitKind kind =
        switch (loss.response()) {
          case CLASSES -> FitKind.CLASSES;
          case ORDERED -> FitKind.ORDERED;
          case SURVIVAL -> FitKind.SURVIVAL;
          default -> FitKind.TARGETS;
        };
    if (several && kind != FitKind.TARGETS) {
      throw kind.refusal(Message.format("A second %s", Options.TARGET), cause);
    }
    options.requireTakenBy(kind, cause);
    if (options.has(Options.START) && !loss.takesStarts()) {
      throw new InvalidInputException(
          FitKind.conflict(Options.START, Options.spec(Options.LOSS, loss.spec().toString())));
    }
    return loss;
  }

  /** With several targets, the name of a scalar loss stands for the joint one of that name. */
  private static JointLoss jointLoss(
      Optional<Plugin> given, boolean several, Message cause, Context context) {
    if (given.isPresent() && !(given.get() instanceof Loss)) {
      return (JointLoss) given.get();
    }
    Spec spec = given.map(Plugin::spec).orElse(several ? FitMethod.REGRESSION_LOSS : SURVIVAL_LOSS);
    if (!context.catalogue().has(JointLoss.KIND, spec.name())) {
      throw new InvalidInputException(
          FitKind.conflict(Options.spec(Options.LOSS, spec.toString()), cause));
    }
    return context.create(JointLoss.KIND, spec);
  }
}
