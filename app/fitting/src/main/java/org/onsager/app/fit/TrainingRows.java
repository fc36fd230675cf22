package org.onsager.app.fit;

import java.util.List;
import java.util.Optional;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Design;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.app.data.ColumnReading;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Schema;

/** A table that has been read, wherever its rows are, and is yet to be encoded for a loss. */
sealed interface TrainingRows permits LocalRows, DistributedRows {
  /** The criterion that was asked for, or else the one that suits the target. */
  Criterion criterion();

  /** Refuses a target that the criterion cannot be fitted to. */
  Encoded encode(Criterion criterion);

  /** Encoded rows. */
  sealed interface Encoded permits LocalRows.InMemory, DistributedRows.Elsewhere {
    Layout layout();

    Design design(Estimator estimator);

    /** How each input of a file was read, or why it was left out. */
    List<ColumnReading> readings();

    /** How other rows are read, given the means of these ones' columns. */
    Schema schema(double[] means);

    /** Empty if the rows are distributed, where nothing more can be asked of them than a fit. */
    Optional<LocalRows.InMemory> inMemory();

    /** Hears of a penalised fit and its path, before the path is made compact. */
    default void fitted(Fit fit, Optional<TunedFit> tuned) {}
  }
}
