package org.onsager.app.fit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Design;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.io.FitKind;
import org.onsager.app.io.Option;
import org.onsager.app.io.Options;
import org.onsager.app.read.DistributedColumns;
import org.onsager.app.read.Roles;
import org.onsager.app.read.Schemas;
import org.onsager.app.read.Target;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Context;
import org.onsager.scorer.model.Classes;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Offset;
import org.onsager.scorer.model.Schema;

/** A table whose rows stay where they are. */
final class DistributedRows implements TrainingRows {

  /** What a table of vectors takes of the settings that only tables do. */
  private static final List<Option<?>> VECTOR_ROLES =
      List.of(Options.TARGET, Options.WEIGHTS, Options.OFFSET, Options.FOLD_COLUMN);

  private final FitRequest request;
  private final OptimumMethod method;
  private final DistributedTable table;

  /** Empty if the table is encoded already. */
  private final Optional<DistributedColumns> columns;

  /**
   * The encoded rows, which are read once there is an estimator. Vectors have no count till then.
   */
  record Elsewhere(
      DistributedTable table,
      Layout layout,
      Supplier<Shards> shards,
      Function<double[], Schema> schemas,
      List<ColumnReading> readings,
      OptionalLong count)
      implements Encoded {

    @Override
    public Design design(Estimator estimator) {
      return estimator.design(shards.get());
    }

    @Override
    public Schema schema(double[] means) {
      return schemas.apply(means);
    }

    @Override
    public Optional<LocalRows.InMemory> inMemory() {
      return Optional.empty();
    }

    @Override
    public void fitted(Fit fit, Optional<TunedFit> tuned) {
      table.fitted(fit, tuned);
    }
  }

  DistributedRows(
      FitRequest request,
      OptimumMethod method,
      DistributedTable table,
      Context context,
      Consumer<Message> notices) {
    this.request = request;
    this.method = method;
    this.table = table;
    this.columns =
        table instanceof DistributedTable.Raw raw
            ? Optional.of(
                new DistributedColumns(
                    raw,
                    request.roles(),
                    method.usualMissing(),
                    layout -> LayoutFile.of(layout, context),
                    notices))
            : Optional.empty();
  }

  @Override
  public Criterion criterion() {
    Optional<Target> target = columns.map(DistributedColumns::target);
    if (request.criterion().isEmpty() && target.filter(Target::isManyWords).isPresent()) {
      throw new InvalidInputException(
          Message.format(
                  "The target '%s' has more than two classes, which a distributed fit cannot take.",
                  target.orElseThrow().name())
              .mend("Merge them into two, or fit on one machine."));
    }
    return request
        .criterion()
        .orElseGet(
            () ->
                new Criterion.Scalar(
                    method.defaultLoss(target.filter(Target::isTwoValued).isPresent())));
  }

  @Override
  public Encoded encode(Criterion criterion) {
    return columns
        .map(raw -> encode(raw, criterion))
        .orElseGet(() -> vectors((DistributedTable.Encoded) table, criterion));
  }

  private Encoded encode(DistributedColumns raw, Criterion criterion) {
    Loss loss = criterion.scalar().orElseThrow();
    Target given = raw.target();
    // The target's own messages would count its values, of which only some are known.
    if (criterion.classifies() ? !given.isTwoValued() : given.isManyWords()) {
      throw InvalidInputException.of(
          criterion.classifies()
              ? "The loss '%s' needs exactly two classes, and the target '%s' has more or fewer."
              : "The loss '%s' needs numbers, and the target '%s' holds words.",
          criterion.spec(),
          given.name());
    }
    Target target = request.find(Options.POSITIVE).map(given::withPositive).orElse(given);
    int folds = raw.folds().orElse(folds());
    if (request.folds().isPresent() && folds > folds()) {
      throw new InvalidInputException(
          Message.format(
                  "Each value of %s is a fold in a distributed fit, and there are %s.",
                  Options.FOLD_COLUMN, folds)
              .mend("Give it fewer values, or raise %s.", Options.FOLDS));
    }
    Layout.Named layout =
        request.has(Options.ADDITIVE)
            ? raw.coded()
            : raw.layout(method::frees, request.intercept());
    Schema schema = new Schema(layout, target.name(), target.classes(loss));
    return new Elsewhere(
        table,
        layout,
        raw.shards(layout, target, query(layout.names(), criterion, folds)),
        means -> schema,
        raw.readings(),
        OptionalLong.of(raw.rows()));
  }

  private Encoded vectors(DistributedTable.Encoded vectors, Criterion criterion) {
    Roles roles = request.roles();
    for (Option<?> option : roles.options().given()) {
      if (option.isTakenBy(FitKind.SAMPLES)
          ? List.of(Options.EXPAND, Options.POSITIVE, Options.ADDITIVE).contains(option)
          : !VECTOR_ROLES.contains(option)) {
        throw new InvalidInputException(
            Message.format("A column of vectors is encoded already, and does not take %s.", option)
                .mend("Leave it out, or fit the table's own columns."));
      }
    }
    List<String> parts =
        VECTOR_ROLES.stream()
            .flatMap(role -> roles.options().words().getOrDefault(role.key(), List.of()).stream())
            .toList();
    if (Set.copyOf(parts).size() < parts.size()) {
      throw new InvalidInputException(
          "The target, the weights, the offset and the folds must be different columns.");
    }
    DistributedTable.Query query = query(vectors.columns(), criterion, folds());
    Function<double[], Schema> schemas =
        means ->
            new Schema(
                Schemas.distinct(
                    new Layout.Named(
                        IntStream.range(0, means.length)
                            .<Feature>mapToObj(
                                j -> new Feature.Numeric(query.inputs().get(j), means[j]))
                            .toList(),
                        roles.offset(),
                        false,
                        Conventions.USUAL)),
                query.target(),
                Optional.of(new Classes("0", "1")).filter(pair -> criterion.classifies()));
    return new Elsewhere(
        table,
        schemas.apply(new double[query.inputs().size()]).layout(),
        () -> vectors.shards(query),
        schemas,
        List.of(),
        OptionalLong.empty());
  }

  private int folds() {
    // An additive fit deals its own fold, and takes a small table in its order.
    return method.holdsOut() && !request.has(Options.ADDITIVE)
        ? request.folds().orElse(Grouping.USUAL_FOLDS).count()
        : 1;
  }

  private DistributedTable.Query query(List<String> inputs, Criterion criterion, int folds) {
    Roles roles = request.roles();
    return new DistributedTable.Query(
        inputs,
        roles
            .target()
            .orElseThrow(
                () ->
                    InvalidInputException.of(
                        "Name the column to predict with %s.", Options.TARGET)),
        roles.find(Options.WEIGHTS),
        roles.offset().map(Offset::column),
        criterion.scalar().orElseThrow(),
        folds,
        roles.find(Options.FOLD_COLUMN),
        request.control().seed(),
        !request.has(Options.ADDITIVE) && criterion.scalar().orElseThrow().isLeastSquares());
  }
}
