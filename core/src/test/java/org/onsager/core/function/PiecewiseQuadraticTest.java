package org.onsager.core.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.plugin.Spec;

final class PiecewiseQuadraticTest {
  private static final PiecewiseQuadratic FLAT = PiecewiseQuadratic.of(Piece.ZERO);

  /** |x| on [−1, 2]. */
  private static final PiecewiseQuadratic BOXED =
      PiecewiseQuadratic.of(Piece.FORBIDDEN)
          .then(-1, Piece.linear(-1, 0))
          .then(0, Piece.linear(1, 0))
          .then(2, Piece.FORBIDDEN);

  @ParameterizedTest
  @CsvSource({"-9,-1,0", "-1.25,-0.75,1", "0.25,0,0", "2,1.5,1", "9,2,0"})
  void proxOfABoxedAbsoluteValueIsAClippedSoftThreshold(double point, double prox, double slope) {
    Regularizer penalty =
        new PiecewiseQuadraticRegularizer(BOXED) {
          @Override
          public Spec spec() {
            return Spec.of("boxed");
          }
        };
    assertThat(penalty.prox(point, 0.5)).isEqualTo(prox);
    assertThat(penalty.proxSlope(point, 0.5)).isEqualTo(slope);
  }

  @Test
  void derivesBreakpointsSlopesAndTheConjugate() {
    assertThat(BOXED.breakpoints(0.5)).containsExactly(-1.5, -0.5, 0.5, 2.5);
    assertThat(BOXED.slopeBefore(-1)).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(BOXED.slopeAfter(-1)).isEqualTo(-1);
    assertThat(BOXED.slopeBefore(2)).isEqualTo(1);
    assertThat(BOXED.slopeAfter(2)).isEqualTo(Double.POSITIVE_INFINITY);
    assertThat(BOXED.conjugate(3)).isEqualTo(4);
    assertThat(BOXED.conjugate(-3)).isEqualTo(2);
    assertThat(BOXED.curvature()).isEqualTo(Curvature.UNKNOWN);
  }

  @Test
  void piecesThatJoinUpToRoundingAreSmooth() {
    PiecewiseQuadratic joined =
        PiecewiseQuadratic.of(new Piece(3, 0, 0)).then(0.1, Piece.linear(0.3, -0.015));
    assertThat(joined.isDifferentiable()).isTrue();
    assertThat(joined.curvature()).isEqualTo(new Curvature(0, 3));
  }

  @Test
  void aJoinAtSlopeZeroMayRoundToo() {
    PiecewiseQuadratic joined =
        PiecewiseQuadratic.of(new Piece(3, -0.3, 0.015)).then(0.1, Piece.ZERO);
    assertThat(joined.isDifferentiable()).isTrue();
  }

  @Test
  void refusesWhatIsNotAConvexFunction() {
    assertThatThrownBy(() -> FLAT.then(0, Piece.linear(-1, 0))).hasMessageContaining("not convex");
    assertThatThrownBy(() -> FLAT.then(1, Piece.linear(1, 0)))
        .hasMessageContaining("do not meet at the knot 1");
    assertThatThrownBy(() -> FLAT.then(1, Piece.ZERO).then(1, Piece.ZERO))
        .hasMessageContaining("ascend");
    assertThatThrownBy(() -> FLAT.then(Double.NaN, Piece.ZERO)).hasMessageContaining("finite");
    assertThatThrownBy(() -> BOXED.then(3, Piece.ZERO)).hasMessageContaining("first and last");
    assertThatThrownBy(() -> new Piece(-1, 0, 0)).hasMessageContaining("curvature of zero or more");
  }
}
