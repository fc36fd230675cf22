package org.onsager.app.fit;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.data.Missing;
import org.onsager.app.read.Roles;
import org.onsager.app.read.Table;
import org.onsager.core.Message;
import org.onsager.core.linear.LinearAlgebra;

/** Where training data come from. */
public sealed interface Source {
  default Optional<Path> path() {
    return Optional.empty();
  }

  /** Rows that this machine can hold. */
  sealed interface Local extends Source {
    /** Missing cells are treated in the usual way, unless the file has its own. */
    Table read(Roles roles, Missing usual, LinearAlgebra algebra, Consumer<Message> notices);
  }

  /** A data file. */
  record File(DataFile file) implements Local {
    @Override
    public Table read(
        Roles roles, Missing usual, LinearAlgebra algebra, Consumer<Message> notices) {
      return Table.read(file, roles, usual, Optional.of(algebra), notices);
    }

    @Override
    public Optional<Path> path() {
      return Optional.of(file.path());
    }
  }

  /**
   * A matrix and its labels.
   *
   * @param targets the labels' or the responses' names; none for y, or y1, y2 and so on
   * @param classes if there are any, a label is a position among these
   */
  record InMemory(Samples samples, List<String> names, List<String> targets, List<String> classes)
      implements Local {
    @Override
    public Table read(
        Roles roles, Missing usual, LinearAlgebra algebra, Consumer<Message> notices) {

      return Table.of(samples, names, targets, classes, usual, algebra)
          .expanded(roles.formula(), samples.features(), names);
    }
  }

  /** Rows that stay where they are. */
  record Distributed(DistributedTable table) implements Source {}
}
