package org.onsager.app.sweep;

/** Hears how far a long job has come. Calls may come from any thread, but one at a time. */
@FunctionalInterface
public interface Progress {
  /** Ignores every report. */
  Progress NONE = (done, total) -> {};

  /** So many points are done; one that is under way counts in part. */
  void reached(double done, int total);
}
