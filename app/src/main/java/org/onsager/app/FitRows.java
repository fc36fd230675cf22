package org.onsager.app;

import java.util.Optional;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.read.TestData;

/** The encoded rows behind a {@link FitResult}, from which its report is drawn. */
final class FitRows {
  final Samples training;
  final Optional<Samples> test;

  FitRows(FitMethod.Task task) {
    this.training = task.data().samples();
    this.test = task.test().map(TestData::samples);
  }
}
