package org.onsager.scorer.model;

import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;

/**
 * All that a prediction needs of a loss. A model file can hold it if it {@link #isDeclared}.
 *
 * @param mean the inverse link; empty if the link is itself the prediction
 * @param variance that of a quantity at its mean, up to a factor
 * @param boundary the link above which the positive one of two classes is the likelier
 * @param code a joint loss's own map from links to responses, if it declares no inverse link
 * @param thresholds those of a fitted model of ordered classes
 */
public record Family(
    Labels labels,
    Optional<DoubleUnaryOperator> mean,
    DoubleUnaryOperator variance,
    double boundary,
    Optional<UnaryOperator<double[]>> code,
    Optional<Thresholds> thresholds) {
  /** That of a loss alone. */
  public Family(
      Labels labels,
      Optional<DoubleUnaryOperator> mean,
      DoubleUnaryOperator variance,
      double boundary,
      Optional<UnaryOperator<double[]>> code) {
    this(labels, mean, variance, boundary, code, Optional.empty());
  }

  /** The variance of labels whose spread does not follow their mean. */
  public static final Expression CONSTANT = Expression.parse("1");

  /** What a loss is fitted to. The last four are those of joint losses. */
  public enum Labels {
    REAL(Double.NEGATIVE_INFINITY),
    NON_NEGATIVE(0),
    POSITIVE(Double.MIN_NORMAL),
    PROPORTION(0),
    BINARY(Double.NEGATIVE_INFINITY),
    CLASSES(0),
    QUANTITIES(Double.NEGATIVE_INFINITY),
    SURVIVAL(0),
    ORDERED(0);

    private final double least;

    Labels(double least) {
      this.least = least;
    }

    /** The least label. */
    public double least() {
      return least;
    }

    /** The greatest label. */
    public double greatest() {
      return this == PROPORTION ? 1 : Double.POSITIVE_INFINITY;
    }

    /** Whether they are those of a joint loss. */
    public boolean areJoint() {
      return compareTo(CLASSES) >= 0;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** With an inverse link that is ½ at 0, if it gives the probability of one of two classes. */
  public static Family of(Labels labels, DoubleUnaryOperator mean, DoubleUnaryOperator variance) {
    return new Family(labels, Optional.of(mean), variance, 0, Optional.empty());
  }

  /** The same for a model that has these thresholds, and one link. */
  public Family with(Optional<Thresholds> fitted) {
    return new Family(labels, mean, variance, boundary, code, fitted);
  }

  /** How many means so many links give. */
  public int width(int links) {
    return labels != Labels.ORDERED
        ? links
        : thresholds.map(all -> all.classes().size()).orElse(links + 1);
  }

  /** Whether all its functions are data. */
  public boolean isDeclared() {
    return code.isEmpty()
        && variance instanceof Expression
        && mean.stream().allMatch(Expression.class::isInstance);
  }

  /** Whether another is the same, but for the rounding of a boundary that was searched for. */
  public boolean agreesWith(Family other) {
    return labels == other.labels
        && mean.equals(other.mean)
        && variance.equals(other.variance)
        && Math.abs(boundary - other.boundary) <= 1e-12 * (1 + Math.abs(boundary));
  }

  /** Whether its means are the probabilities of classes. */
  public boolean hasProbabilities() {
    return labels == Labels.CLASSES
        || labels == Labels.ORDERED
        || (labels == Labels.BINARY && mean.isPresent());
  }

  /** One row's links on the scale of the responses, in a new array. */
  public double[] means(double... links) {
    return means(links, new double[width(links.length)]);
  }

  /**
   * Fills them in, and returns that array. The probabilities of several classes sum to 1, and under
   * a joint loss only the differences of their links count.
   */
  public double[] means(double[] links, double[] into) {
    if (code.isPresent()) {
      double[] all =
          IntStream.range(0, labels == Labels.ORDERED ? into.length - 1 : links.length)
              .mapToDouble(k -> link(links, k))
              .toArray();
      System.arraycopy(code.get().apply(all), 0, into, 0, into.length);
      return into;
    }
    DoubleUnaryOperator inverseLink = mean.orElse(Expression.X);
    if (labels == Labels.ORDERED) {
      double reached = 1;
      for (int k = 0; k < into.length; k++) {
        double above = k == into.length - 1 ? 0 : inverseLink.applyAsDouble(link(links, k));
        into[k] = Math.max(0, reached - above);
        reached = above;
      }
      return into;
    }
    if (hasProbabilities() && links.length > 1) {
      double top =
          labels == Labels.CLASSES
              ? 0
              : ClassVote.raised(links[ClassVote.winner(links)], inverseLink);
      return ClassVote.shares(links, top, inverseLink, into);
    }
    for (int k = 0; k < links.length; k++) {
      into[k] = inverseLink.applyAsDouble(links[k]);
    }
    return into;
  }

  private double link(double[] links, int output) {
    return thresholds.isPresent() ? links[0] - thresholds.get().values()[output] : links[output];
  }

  /**
   * The position of the class that a row's links predict, where of two the negative one is first.
   *
   * @param threshold the probability from which the positive one is predicted, if one was set
   */
  public int classOf(double[] links, OptionalDouble threshold) {
    if (labels == Labels.ORDERED) {
      return ClassVote.winner(means(links));
    }
    if (links.length > 1) {
      return ClassVote.winner(links);
    }
    boolean positive =
        threshold.isPresent()
            ? mean.orElseThrow().applyAsDouble(links[0]) >= threshold.getAsDouble()
            : links[0] > boundary;
    return positive ? 1 : 0;
  }

  /** The root of the variance at a mean; never 0. */
  public double deviation(double mean) {
    return Math.sqrt(Math.max(variance.applyAsDouble(mean), IntervalEnds.MIN_VARIANCE));
  }

  JsonObject json() {
    return new JsonObject()
        .with("labels", labels)
        .with("mean", mean)
        .with("variance", variance)
        .with("boundary", boundary);
  }

  static Family read(JsonValue json) {
    json.withKeys("labels", "mean", "variance", "boundary");
    Labels labels = json.get("labels").oneOf(Labels.values());
    Optional<DoubleUnaryOperator> mean = json.get("mean").optional().map(JsonValue::expression);
    json.get("mean").require(mean.isPresent() || !labels.areJoint(), "given for a joint loss");
    return new Family(
        labels,
        mean,
        json.get("variance").expression(),
        json.get("boundary").number(),
        Optional.empty());
  }
}
