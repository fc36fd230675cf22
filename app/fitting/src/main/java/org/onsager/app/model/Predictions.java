package org.onsager.app.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.app.data.DataFile;
import org.onsager.app.read.Rows;
import org.onsager.app.result.Explanation;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.NoAnswerException;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Range;
import org.onsager.scorer.model.Answer;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Question;
import org.onsager.scorer.row.SparseRow;

/**
 * Answers a question of a model for the rows of a matrix or a file. The links come from the fit's
 * own predictors, which use the linear algebra and a plugin's kernel.
 *
 * @param weightsColumn the one that the fit's weights came from
 */
public record Predictions(
    FittedModel fitted,
    Question question,
    Optional<Explainer> explainer,
    Optional<String> weightsColumn,
    LinearAlgebra algebra) {

  /** All that was found for one row. */
  public record Answered(Answer answer, List<Explanation> explanations) {}

  /** With another question. */
  public Predictions with(Question asked) {
    return new Predictions(fitted, asked, explainer, weightsColumn, algebra);
  }

  /** With each input's share of the link. */
  public Predictions explained() {
    return new Predictions(
        fitted, question, Optional.of(Explainer.of(fitted)), weightsColumn, algebra);
  }

  /** The same questions of the model for one stratum. */
  public Predictions stratum(int index) {
    FittedModel part = fitted.stratum(index);
    return new Predictions(
        part,
        new Question(StoredModels.of(part), question.interval(), question.times()),
        explainer,
        weightsColumn,
        algebra);
  }

  private Layout layout() {
    return fitted.schema().layout();
  }

  /** For the rows of a matrix of the inputs. A weight of 0 is not known. */
  public List<Answered> of(Matrix features, double[] offsets, double[] weights) {
    if (offsets.length != features.rows()) {
      throw InvalidInputException.of(
          "There are %s offsets for %s rows.", offsets.length, features.rows());
    }
    if (weights.length != features.rows()
        || !Arrays.stream(weights).allMatch(Range.NON_NEGATIVE::contains)) {
      throw new InvalidInputException("Each row needs a weight that is zero or more.");
    }
    if (question.strata().isPresent()) {
      throw new InvalidInputException(
          "A matrix does not say which stratum a row is in. Predict with one of strata().");
    }
    Matrix expanded = fitted.columns(features);

    List<double[]> links =
        fitted.predictors().stream().map(each -> each.link(expanded, algebra)).toList();
    Map<Integer, double[]> columns = new HashMap<>();
    return IntStream.range(0, offsets.length)
        .mapToObj(
            i ->
                prediction(
                    Vectors.of(links.size(), k -> links.get(k)[i] + offsets[i]),
                    i + 1L,
                    weights[i],
                    0,
                    each ->
                        each.explain(
                            j -> columns.computeIfAbsent(j, expanded::column)[i], offsets[i])))
        .toList();
  }

  /** Hands each row to the consumer, and returns the notices. */
  public List<Message> of(
      DataFile file, List<String> keep, BiConsumer<Rows.Row, Optional<Answered>> consumer) {

    Function<SparseRow, double[]> links = rowLinks();
    List<Message> notices = new ArrayList<>();
    Optional<Feature> weights = weightsIn(file, notices::add);
    Optional<Feature> strata = question.strata().map(column -> column);
    int width = layout().names().size();
    Function<Rows.Row, Answered> predict =
        row -> {
          SparseRow entries = row.entries().orElseThrow();
          double weight = weights.isPresent() ? row.response().labels()[0] : 0;
          if (weight < 0) {
            throw InvalidInputException.of(
                "%s, row %s: the weight is %s, but must be zero or more.",
                file, row.number(), Numbers.exact(weight));
          }
          return prediction(
              Arrays.stream(links.apply(entries)).map(link -> link + row.offset()).toArray(),
              row.number(),
              weight,
              strata.isPresent() ? (int) row.response().labels()[0] : 0,
              each -> {
                double[] values = entries.writeTo(new double[width]);
                return each.explain(j -> values[j], row.offset());
              });
        };
    notices.addAll(
        Rows.scan(
            file,
            layout(),
            keep,
            row -> consumer.accept(row, row.entries().map(unused -> predict.apply(row))),
            strata.or(() -> weights)));
    question
        .interval()
        .flatMap(ends -> IntervalRule.caution(ends, weights.isPresent()))
        .ifPresent(notices::add);
    return notices;
  }

  /** The column of weights, if they narrow an interval. */
  public Optional<String> intervalWeights() {
    return weightsColumn.filter(unused -> question.readsWeights());
  }

  /** The column of weights, if they narrow an interval and the file has it. */
  private Optional<Feature> weightsIn(DataFile file, Consumer<Message> notices) {
    Optional<String> name = intervalWeights();
    if (name.isPresent() && !Rows.hasColumn(file, layout(), name.get())) {
      notices.accept(
          Message.format(
                  "There is no column '%s', so the intervals are those of a row whose weight is not"
                      + " known.",
                  name.get())
              .mend("Add it to make them narrower for heavy rows, and wider for light ones."));
      return Optional.empty();
    }
    return name.map(column -> new Feature.Numeric(column, Double.NaN));
  }

  /** By output, and without the offset. */
  public Function<SparseRow, double[]> rowLinks() {
    List<ToDoubleFunction<SparseRow>> links =
        fitted.predictors().stream().map(this::rowLink).toList();
    return entries -> Vectors.of(links.size(), k -> links.get(k).applyAsDouble(entries));
  }

  private ToDoubleFunction<SparseRow> rowLink(Predictor part) {
    int width = layout().names().size();
    if (!(part instanceof KernelModel sum)) {
      return StoredModels.of(part).ofRow(width);
    }
    ToDoubleFunction<double[]> function = sum.function(algebra);
    return entries -> function.applyAsDouble(entries.writeTo(new double[width]));
  }

  private Answered prediction(
      double[] links,
      long row,
      double weight,
      int stratum,
      Function<Explainer, List<Explanation>> explain) {
    Answer answer = new Answer(question);
    System.arraycopy(links, 0, answer.links, 0, links.length);
    List<Explanation> explanations = explainer.map(explain).orElse(List.of());
    if (!answer.complete(weight, stratum)
        || !explanations.stream().allMatch(Predictions::isFinite)) {
      throw NoAnswerException.of(
          "The prediction for row %s is not a finite number. Check that row's values and their"
              + " units.",
          row);
    }
    return new Answered(answer, explanations);
  }

  private static boolean isFinite(Explanation parts) {
    return Double.isFinite(parts.base())
        && parts.shares().values().stream().allMatch(Double::isFinite);
  }
}
