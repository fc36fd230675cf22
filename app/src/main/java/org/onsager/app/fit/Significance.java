package org.onsager.app.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.onsager.algorithms.fit.Design;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.app.read.TrainingData;
import org.onsager.core.Message;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Plugin;

/**
 * Which inputs matter: intervals and selection shares for a penalised or unpenalised fit.
 *
 * @param loss a scalar loss or a joint one
 * @param penalties those that the fit chooses among
 * @param unpenalized whether no penalty acts
 * @param groups the rows' folds or times, if a column gave them
 */
record Significance(
    FitRequest request,
    Plugin loss,
    List<Regularizer> penalties,
    boolean unpenalized,
    TrainingData data,
    Optional<int[]> groups,
    Estimator estimator,
    Design design,
    LinearAlgebra algebra) {
  /** Refuses, before the fit, what cannot be answered after it. */
  void check() {}

  /** What the request's questions ask of this fit. */
  Findings of(Regularizer penalty, Choice.Penalized choice, Consumer<Message> notices) {
    return Findings.NONE;
  }
}
