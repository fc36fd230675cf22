package org.onsager.app.io;

import java.util.Set;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;

/**
 * The kinds of fit that a setting may be taken by. A fit is of one kind by its method, one by its
 * loss and one by its rows, and each of the three must take every setting that was given.
 */
public enum FitKind {
  PENALIZED("A penalised fit"),
  /** A penalised fit whose penalty or λ is zero. It is of both kinds. */
  NO_PENALTY("A fit without a penalty"),
  FILTERED("A filter"),
  ADDITIVE("An additive fit"),

  SCALAR("A fit of one target"),
  ONE_VERSUS_REST("A fit of each class against the rest"),
  CLASSES("A joint fit of classes"),
  ORDERED("A fit of ordered classes"),
  TARGETS("A fit of several targets"),
  SURVIVAL("A fit of survival times"),

  FILE("A fit to a file"),
  SAMPLES("A fit to samples in memory"),
  DISTRIBUTED("A distributed fit");

  // Each set names its members, so that a new kind takes nothing until it is added to some.
  static final Set<FitKind> ANY_METHOD = Set.of(PENALIZED, NO_PENALTY, FILTERED, ADDITIVE);
  static final Set<FitKind> ON_COLUMNS = Set.of(PENALIZED, NO_PENALTY, FILTERED);
  static final Set<FitKind> OPTIMA = Set.of(PENALIZED, NO_PENALTY, ADDITIVE);
  static final Set<FitKind> CURVES = Set.of(ADDITIVE);
  static final Set<FitKind> SOLVERS = Set.of(PENALIZED, NO_PENALTY);
  static final Set<FitKind> PENALTIES = Set.of(PENALIZED);
  static final Set<FitKind> FILTERS = Set.of(FILTERED);
  static final Set<FitKind> ANY_LOSS =
      Set.of(SCALAR, ONE_VERSUS_REST, CLASSES, ORDERED, TARGETS, SURVIVAL);
  static final Set<FitKind> SCALAR_LOSSES = Set.of(SCALAR, ONE_VERSUS_REST);
  static final Set<FitKind> ONE_TARGET = Set.of(SCALAR, CLASSES, ORDERED, SURVIVAL);
  static final Set<FitKind> ANY_ROWS = Set.of(FILE, SAMPLES, DISTRIBUTED);
  static final Set<FitKind> LOCAL_ROWS = Set.of(FILE, SAMPLES);
  static final Set<FitKind> TABLES = Set.of(FILE, DISTRIBUTED);
  static final Set<FitKind> FILES = Set.of(FILE);

  private final String subject;

  FitKind(String subject) {
    this.subject = subject;
  }

  /** Refuses a setting unless this kind takes it. The cause is the setting that chose the kind. */
  public void require(Option<?> option, Message cause) {
    if (!option.isTakenBy(this)) {
      throw this == PENALIZED && option.isTakenBy(FILTERED)
          ? new InvalidInputException(
              Message.format("%s needs a filter.", option)
                  .mend(
                      "Add one, such as %s, or leave %s out.",
                      Options.spec(Options.FILTER, "nu"), option))
          : refusal(option, cause);
    }
  }

  /** The fault of giving this kind a setting, or a value of one, that it does not take. */
  public InvalidInputException refusal(Object setting, Message cause) {
    Message plain = Message.format("%s does not take %s.", subject, setting);
    return new InvalidInputException(
        switch (this) {
          case PENALIZED, SCALAR, FILE -> plain.mend("Leave it out.");
          case SAMPLES ->
              plain.mend("They carry their own labels, weights and offsets. Leave it out.");
          case DISTRIBUTED -> plain.mend("Leave it out, or fit on one machine.");
          case NO_PENALTY ->
              Message.format("%s needs a penalty, and this fit has none.", setting)
                  .mend("Leave it out, or add one.");
          case FILTERED ->
              conflict(Message.format("%s belongs to a penalised fit, and", setting), cause);
          case ADDITIVE, ONE_VERSUS_REST, CLASSES, ORDERED, TARGETS, SURVIVAL ->
              conflict(setting, cause);
        });
  }

  /** Says that two settings exclude each other. */
  public static Message conflict(Object one, Object other) {
    return Message.format("%s cannot be combined with %s.", one, other)
        .mend("Leave one of them out.");
  }
}
