package org.onsager.app.plugin;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Optional;

/** Words what a plugin's code did wrong, and finds the JAR that it came from. */
final class Faults {
  private Faults() {}

  /** A sentence or two that follow a colon. */
  static String describe(Throwable failure) {
    Throwable cause = failure.getCause();
    if (cause != null
        && (failure instanceof InvocationTargetException
            || failure instanceof ExceptionInInitializerError)) {
      return describe(cause);
    }
    if (failure instanceof UnsupportedClassVersionError) {
      return "it has a class for a newer Java than "
          + Runtime.version().feature()
          + ". Compile it with --release 17, or run Onsager on a newer JDK.";
    }
    if (failure instanceof NoClassDefFoundError && cause instanceof ClassNotFoundException) {
      return "it needs the class "
          + cause.getMessage()
          + ". Put the JAR that has it in the same folder, and load that folder.";
    }
    if (failure instanceof ClassNotFoundException) {
      return "there is no such class. Correct its registration; a nested class is written"
          + " Outer$Inner.";
    }
    if (failure instanceof NoSuchMethodException || failure instanceof IllegalAccessException) {
      return "a provider must be public, with a public constructor that takes no arguments.";
    }
    if (failure instanceof IncompatibleClassChangeError) {
      return "it was built for another version of Onsager or of a library ("
          + failure
          + "). Build it again.";
    }
    return "it threw " + failure + culprit(failure).map(Faults::place).orElse("") + ".";
  }

  private static String place(StackTraceElement frame) {
    String line = frame.getLineNumber() > 0 ? ", line " + frame.getLineNumber() : "";
    return " in " + frame.getClassName() + "." + frame.getMethodName() + line;
  }

  /** A message that names the JAR, if a plugin's own code threw this or its cause. */
  static Optional<String> blame(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      Optional<StackTraceElement> frame = culprit(cause);
      if (frame.isPresent()) {
        return Optional.of(
            "The " + frame.get().getClassLoaderName() + " failed: " + describe(cause));
      }
    }
    return Optional.empty();
  }

  /** The innermost frame outside the JDK and the loader, if it is a plugin's. */
  private static Optional<StackTraceElement> culprit(Throwable failure) {
    return Arrays.stream(failure.getStackTrace())
        .filter(
            frame ->
                !frame.getClassName().matches("(java|jdk|sun)\\..*")
                    && !frame.getClassName().equals(JarLoader.class.getName()))
        .findFirst()
        .filter(frame -> String.valueOf(frame.getClassLoaderName()).startsWith(JarLoader.PREFIX));
  }
}
