package org.onsager.theory.block;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.onsager.core.expectation.Observation;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/**
 * A loss of the residual alone, on one linear piece of a teacher. The map depends only on w = r −
 * y, so one integral over w does, with cuts at the loss's kinks. Given w, all that a {@link
 * Response} averages is quadratic in r and z₀, so two points with their mean and covariance are
 * exact.
 *
 * @param variance that of z₀
 */
record PieceResiduals(Teacher.Piece piece, double variance, LossMap map, Message message) {

  Stream<AdaptiveRule.Integral<Sample>> integrals() {
    Observation view = view();
    double signal = Math.abs(view.scale()) * Math.sqrt(variance);
    double edge = view.deviation() * Math.hypot(signal, view.deviation()) / signal;
    double[] cuts =
        DoubleStream.concat(
                DoubleStream.of(map.cuts(message.step(), 0)),
                DoubleStream.of(-8, -3, 0, 3, 8).map(away -> away * edge))
            .toArray();
    List<Component> half = List.of(new Component(0.5, 0, variance));
    return Stream.of(-1, 1)
        .flatMap(
            side -> view.over(half, cuts, (w, unused, truth) -> sample(w, side, truth)).stream());
  }

  /** w = (scale − slope)·z₀ + deviation·ξ − noise. */
  private Observation view() {
    return new Observation(
        message.scale() - piece.slope(), Math.hypot(message.deviation(), Math.sqrt(piece.noise())));
  }

  private Sample sample(double residual, int side, Teacher.Evidence truth) {
    Teacher.Evidence inside = piece.region().given(truth.mean(), truth.variance());
    double tilt = message.scale() - piece.slope();
    double own = message.deviation() * message.deviation();
    double blur = own + piece.noise();
    // Given w, r has this slope in z₀, and this variance beside it.
    double onTruth = (own * piece.slope() + piece.noise() * message.scale()) / blur;
    double beside = own * piece.noise() / blur;
    double spread = Math.sqrt(onTruth * onTruth * inside.variance() + beside);
    double point =
        residual * (message.scale() * tilt * variance + own) / (tilt * tilt * variance + blur)
            + onTruth * (inside.mean() - truth.mean())
            + side * spread;
    double regression = spread > 0 ? onTruth * inside.variance() / spread : 0;
    Teacher.Evidence given =
        new Teacher.Evidence(
            truth.probability() * inside.probability(),
            inside.mean() + side * regression,
            Math.max(0, inside.variance() - regression * regression));
    Sample atZero = map.sample(residual, message.step(), 0, given);
    double label = piece.slope() == 0 && piece.noise() == 0 ? 0 : point - residual;
    return new Sample(
        atZero.truth(),
        label,
        point,
        atZero.slope() < 0.5 ? label + atZero.estimate() : point - atZero.pull(),
        atZero.pull(),
        atZero.slope(),
        atZero.shrinkage());
  }
}
