package org.onsager.scorer.model;

/** The answer to a question for one row at a time, in arrays of its own for one thread. */
public final class Answer {
  /** By output, with the offset. The caller fills them in. */
  public final double[] links;

  /**
   * By output or by ordered class, on the scale of the responses. A relative hazard that is too
   * large for a double, in a row that is ordinary beside the baseline, is missing: NaN.
   */
  public final double[] means;

  /** By output, the low ends of the intervals, if any were asked for. */
  public final double[] lows;

  /** The high ends likewise. */
  public final double[] highs;

  /** By time. */
  public final double[] survival;

  private final Question question;
  private final StoredModel model;
  private final double maxLogHazard;

  /** With room for all that the question asks. */
  public Answer(Question question) {
    this.question = question;
    this.model = question.model();
    this.links = new double[model.predictors().size()];
    this.means = new double[model.family().width(links.length)];
    this.lows = new double[question.interval().isPresent() ? links.length : 0];
    this.highs = new double[lows.length];
    this.survival = new double[question.times().size()];
    this.maxLogHazard = model.baseline().map(Baseline::maxLink).orElse(Double.NEGATIVE_INFINITY);
  }

  /**
   * Works out the rest from the links, and says whether it is an answer: false if it overflows.
   *
   * @param weight one that is not positive stands for an unknown one
   */
  public boolean complete(double weight, int stratum) {
    model.family().means(links, means);
    boolean finite = true;
    for (int k = 0; k < links.length; k++) {
      boolean missing = means[k] == Double.POSITIVE_INFINITY && links[k] <= maxLogHazard;
      finite &= Double.isFinite(links[k]) && (missing || Double.isFinite(means[k]));
      means[k] = missing ? Double.NaN : means[k];
    }
    for (int k = 0; k < lows.length; k++) {
      IntervalEnds ends = question.interval().orElseThrow();
      lows[k] = ends.low(k, links[k], means[k], weight);
      highs[k] = ends.high(k, links[k], means[k], weight);
      finite &= Double.isFinite(lows[k]) && Double.isFinite(highs[k]);
    }
    for (int k = 0; k < survival.length; k++) {
      SurvivalCurve curve = model.baseline().orElseThrow().curves().get(stratum);
      survival[k] = curve.survival(links[0], question.times().get(k));
    }
    return finite;
  }

  /** For a classifier, the position of the predicted one among {@link StoredModel#classes}. */
  public int predictedClass() {
    return means.length > 1 && links.length == 1
        ? ClassVote.winner(means)
        : model.family().classOf(links, model.threshold());
  }
}
