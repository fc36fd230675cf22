package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.StandardErrors;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.app.io.Options;
import org.onsager.app.result.Inference;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.Offset;

/** Notices for a fit that is what was asked for, and probably not what was meant. */
final class Cautions {
  /** The logarithm of no real exposure is so large. */
  private static final double MAX_OFFSET = 25;

  /** Offsets that span less than this cannot be told from their logarithms. */
  private static final double MIN_OFFSET_SPAN = 3;

  /** From here the standard errors are a tenth too small. */
  private static final double MAX_DISPERSION = 1.25;

  /** A risk is unstable if its standard error is this share of its distance from perfect. */
  private static final double UNSTABLE = 0.3;

  /** With fewer curved rows beyond one for each coefficient, a sandwich is often off by half. */
  private static final int MIN_SPARE_RESIDUALS = 25;

  private final FitRequest request;

  private final Samples rows;
  private final Loss loss;
  private final LinearAlgebra algebra;

  Cautions(FitRequest request, Samples rows, Loss loss, LinearAlgebra algebra) {
    this.request = request;
    this.rows = rows;
    this.loss = loss;
    this.algebra = algebra;
  }

  /** This needs no fit, since an offset that should be an exposure may leave none. */
  Optional<Message> aboutOffset() {
    return request
        .roles()
        .offset()
        .flatMap(
            offset -> offset.exposure() ? exposureWithoutLink(offset) : offsetLikeExposure(offset));
  }

  private Optional<Message> exposureWithoutLink(Offset offset) {
    return when(
        loss.hasIdentityLink(),
        "The logarithm of '%s' is added to the predictions themselves, since the loss '%s' has no"
            + " log link. For counts, use %s.",
        offset.column(),
        loss.spec(),
        Options.spec(Options.LOSS, "poisson"));
  }

  private Optional<Message> offsetLikeExposure(Offset offset) {
    DoubleSummaryStatistics range = Arrays.stream(rows.offsets()).summaryStatistics();
    boolean suspect =
        loss.labels() != LabelDomain.BINARY
            && loss.labels() != LabelDomain.PROPORTION
            && loss.inverseLink().isPresent()
            && range.getMin() > 0
            && (range.getMax() > MAX_OFFSET
                || (range.getMax() - range.getMin() > MIN_OFFSET_SPAN
                    && commonRateLoss(Vectors.of(rows.rows(), i -> Math.log(rows.offsets()[i])))
                        < commonRateLoss(rows.offsets())));
    return when(
        suspect,
        "The offset '%s' runs from %s to %s, and is added to the logarithm of the mean as it is. If"
            + " it is a time, an area or a population, give it with %s instead.",
        offset.column(),
        Numbers.rounded(range.getMin(), 4),
        Numbers.rounded(range.getMax(), 4),
        Options.EXPOSURE);
  }

  /** The loss of the model with these offsets and one rate for all rows. */
  private double commonRateLoss(double[] offsets) {
    double[] weights = rows.weights();
    double rate =
        Vectors.sum(Vectors.product(weights, rows.labels()))
            / Vectors.sum(Vectors.of(rows.rows(), i -> weights[i] * Math.exp(offsets[i])));
    return loss.total(
        Vectors.of(rows.rows(), i -> offsets[i] + Math.log(rate)), rows.labels(), weights);
  }

  List<Message> about(FitMethod.Fitted fitted) {
    List<Optional<Message>> found = new ArrayList<>();
    found.add(misplacedThreshold(fitted));
    if (fitted.choice() instanceof Choice.Penalized choice) {
      found.add(choice.inference().flatMap(this::overdispersion));

      found.add(
          choice
              .tuning()
              .filter(tuning -> choice.searched())
              .flatMap(tuning -> unstable(tuning.risk())));
    }
    return found.stream().flatMap(Optional::stream).toList();
  }

  /** A threshold in the wrong units holds all the residuals, or hardly any. */
  private Optional<Message> misplacedThreshold(FitMethod.Fitted fitted) {
    if (loss.autoScaled().isEmpty()
        || loss.derivatives().isEmpty()
        || loss.nuisance().isPresent()) {
      return Optional.empty();
    }
    double[] links = fitted.links(rows, algebra)[0];
    Loss.Derivatives derivatives = loss.derivatives().orElseThrow();
    int[] used = IntStream.range(0, links.length).filter(i -> rows.weights()[i] > 0).toArray();
    long within =
        Arrays.stream(used).filter(i -> derivatives.second(links[i], rows.labels()[i]) > 0).count();
    Message.Setting scaled = Options.spec(Options.LOSS, loss.autoScaled().get().toString());
    if (within == used.length) {
      return Optional.of(
          Message.format(
              "No residual reaches the threshold of '%s', so this is least squares, and resists no"
                  + " outlier. Use %s.",
              loss.spec(), scaled));
    }
    return when(
        fitted.choice() instanceof Choice.Penalized choice
            && choice.inference().isPresent()
            && 2 * within < used.length
            && within < choice.inference().get().coefficients().size() + MIN_SPARE_RESIDUALS,
        "Only %s of the %s residuals are within the threshold of '%s'. The standard errors rest on"
            + " those alone, and may be far off. Use %s.",
        within,
        used.length,
        loss.spec(),
        scaled);
  }

  private Optional<Message> overdispersion(Inference inference) {
    double dispersion = inference.dispersion().orElse(1);
    double freedom =
        Vectors.sum(rows.counts())
            - inference.coefficients().size()
            - inference.intercept().stream().count();
    return when(
        inference.method() == StandardErrors.Method.LIKELIHOOD
            && dispersion > Math.max(MAX_DISPERSION, 1 + 3 * Math.sqrt(2 / freedom)),
        "The dispersion is %s, where the loss assumes 1, so the standard errors are too small by a"
            + " factor of about %s. Use %s%s.",
        Numbers.rounded(dispersion, 3),
        Numbers.rounded(Math.sqrt(dispersion), 2),
        Options.ERRORS.to("sandwich", "Errors.SANDWICH"),
        loss.labels() == LabelDomain.NON_NEGATIVE && loss.nuisance().isEmpty()
            ? Message.format(
                ", or estimate the extra variance with %s",
                Options.spec(Options.LOSS, "negative-binomial"))
            : "");
  }

  /** For a fit whose rows are taken to be independent. */
  static Optional<Message> weightsLikeCounts(
      FitRequest request, FitMethod.Task task, FitMethod.Fitted fitted) {
    Samples rows = task.data().samples();
    return request
        .find(Options.WEIGHTS)
        .filter(
            column ->
                fitted.choice() instanceof Choice.Penalized choice
                    && choice.tuning().isPresent()
                    && !task.criterion().takes(LabelDomain.PROPORTION))
        .flatMap(
            column ->
                when(
                    request.find(Options.COUNTS).isEmpty()
                        && rows.hasWholeWeights()
                        && Vectors.largest(rows.weights()) > 1,
                    "The weights in '%s' are whole numbers, but whole rows are held out to estimate"
                        + " the risk. If each stands for so many observations, give the column with"
                        + " %s instead.",
                    column,
                    Options.COUNTS));
  }

  /** The least of many noisy estimates is too low, and most so where columns outnumber rows. */
  private Optional<Message> unstable(Risk risk) {
    double[] floors = new Scorer(loss, risk.metric()).floors(rows.labels(), rows.weights());
    double perfect =
        risk.metric() == Metric.AUC
            ? 1
            : Vectors.sum(Vectors.product(rows.weights(), floors)) / Vectors.sum(rows.weights());
    double count = Vectors.sum(rows.counts());
    return when(
        !request.has(Options.NESTED)
            && rows.features().columns() > count
            && risk.standardError().orElse(0) > UNSTABLE * Math.abs(risk.value() - perfect),
        "The risk is the best of many unstable estimates from %s rows, so it is probably too good."
            + " %s estimates that of the whole procedure.",
        Numbers.exact(count),
        Options.NESTED);
  }

  private static Optional<Message> when(boolean holds, String template, Object... values) {
    return holds ? Optional.of(Message.format(template, values)) : Optional.empty();
  }
}
