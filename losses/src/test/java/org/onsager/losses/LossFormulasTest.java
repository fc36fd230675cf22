package org.onsager.losses;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;

/** The laws tie everything else to the value, so these pin the value to its textbook formula. */
final class LossFormulasTest {
  private static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.portable());

  private static Arguments formula(String spec, LabelDomain labels, DoubleBinaryOperator value) {
    return Arguments.of(spec, labels, value);
  }

  private static double huber(double r, double delta) {
    return Math.abs(r) <= delta ? r * r / 2 : delta * Math.abs(r) - delta * delta / 2;
  }

  static Stream<Arguments> formulas() {
    return Stream.of(
        formula("squared", LabelDomain.REAL, (z, y) -> (z - y) * (z - y) / 2),
        formula("huber", LabelDomain.REAL, (z, y) -> huber(z - y, 1)),
        formula("huber:delta=2.5", LabelDomain.REAL, (z, y) -> huber(z - y, 2.5)),
        formula("absolute", LabelDomain.REAL, (z, y) -> Math.abs(z - y)),
        formula("quantile", LabelDomain.REAL, (z, y) -> Math.abs(z - y) / 2),
        formula(
            "quantile:level=0.9",
            LabelDomain.REAL,
            (z, y) -> Math.max(0.9 * (y - z), 0.1 * (z - y))),
        formula("logistic", LabelDomain.BINARY, (z, y) -> Math.log(1 + Math.exp(-y * z))),
        formula("hinge", LabelDomain.BINARY, (z, y) -> Math.max(0, 1 - y * z)),
        formula("squared-hinge", LabelDomain.BINARY, (z, y) -> Math.pow(Math.max(0, 1 - y * z), 2)),
        formula("poisson", LabelDomain.NON_NEGATIVE, (z, y) -> Math.exp(z) - y * z),
        formula("gamma", LabelDomain.POSITIVE, (z, y) -> y * Math.exp(-z) + z),
        formula(
            "tweedie",
            LabelDomain.NON_NEGATIVE,
            (z, y) -> 2 * Math.exp(z / 2) + 2 * y * Math.exp(-z / 2)),
        formula(
            "tweedie:power=1.25",
            LabelDomain.NON_NEGATIVE,
            (z, y) -> Math.exp(0.75 * z) / 0.75 + 4 * y * Math.exp(-z / 4)),
        formula(
            "negative-binomial:size=3",
            LabelDomain.NON_NEGATIVE,
            (z, y) -> (y + 3) * Math.log(3 + Math.exp(z)) - y * z),
        formula("binomial", LabelDomain.PROPORTION, (z, y) -> Math.log(1 + Math.exp(z)) - y * z),
        formula(
            "epsilon-insensitive:epsilon=0.6",
            LabelDomain.REAL,
            (z, y) -> Math.max(0, Math.abs(z - y) - 0.6)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("formulas")
  void valueIsTheFormula(String spec, LabelDomain labels, DoubleBinaryOperator formula) {
    Loss loss = CONTEXT.create(Loss.KIND, spec);
    assertThat(loss.labels()).isEqualTo(labels);
    for (double y : DoubleStream.of(-1, 0, 0.3, 1, 2.75).filter(labels::contains).toArray()) {
      for (int k = -24; k <= 24; k++) {
        assertThat(loss.value(k / 4.0, y))
            .isCloseTo(formula.applyAsDouble(k / 4.0, y), within(1e-12));
      }
    }
  }

  @Test
  void logisticKeepsItsDigitsInBothTails() {
    assertThat(new Logistic().value(-1000, 1)).isEqualTo(1000);
    assertThat(new Logistic().value(100, 1)).isCloseTo(Math.exp(-100), withinPercentage(1e-12));
  }

  /** The expected values come from the power series of Φ, summed in 2500 digits. */
  @ParameterizedTest
  @CsvSource({
    "-40, 804.6084420137538, -40.02496884720726, 0.9993773316214086",
    "-8, 35.01343715991455, -8.121368112236112, 0.9856751165566591",
    "-2, 3.783184333682032, -2.373215532822841, 0.8857208995859187",
    "-1.9, 3.5502813255421346, -2.2849469154767394, 0.8795832671408604",
    "0, 0.6931471805599453, -0.7978845608028654, 0.6366197723675814",
    "1, 0.17275377902344988, -0.2875999709391784, 0.3703137142233946",
    "2, 0.02301290932896349, -0.055247862678989956, 0.11354805168857644",
    "8, 6.220960574271786e-16, -5.052271083536895e-15, 4.0418168668295186e-14",
    "30, 4.906713927148187e-198, -1.4736461348785476e-196, 4.420938404635642e-195"
  })
  void probitKeepsItsDigitsInBothTails(double margin, double value, double first, double second) {
    Probit probit = new Probit();
    assertThat(probit.value(-margin, -1)).isCloseTo(value, withinPercentage(1e-10));
    assertThat(probit.first(margin, 1)).isCloseTo(first, withinPercentage(1e-10));
    assertThat(probit.second(margin, 1)).isCloseTo(second, withinPercentage(1e-10));
  }

  @Test
  void nothingOverflowsThatIsFinite() {
    assertThat(new Probit().second(-1e6, 1)).isCloseTo(1 - 1e-12, within(1e-15));
    assertThat(new Tweedie(1.5).value(-1e4, 0)).isZero();
    assertThat(new NegativeBinomial(1).value(1e4, 5)).isEqualTo(1e4);
    assertThat(new Binomial().value(100, 1)).isCloseTo(Math.exp(-100), withinPercentage(1e-12));
  }

  @Test
  void poissonProxIsGivenByLambertW() {
    double omega = 0.5671432904097838;
    assertThat(new Poisson().prox(-3, 1, 3)).isCloseTo(-omega, within(1e-15));
  }

  @Test
  void onlyLossesWithoutAKinkOfferDerivatives() {
    assertThat(List.of(new Squared(), new Huber(1), new SquaredHinge()))
        .allMatch(loss -> loss.derivatives().isPresent());
    assertThat(List.of(new Absolute(), new Quantile(0.3), new Hinge()))
        .allMatch(loss -> loss.derivatives().isEmpty());
  }

  @Test
  void refusesBadParametersAndLabels() {
    assertThatThrownBy(() -> new Huber(0))
        .hasMessage("'delta' must be a number > 0, or auto, not '0'.");
    assertThatThrownBy(() -> new Quantile(1))
        .hasMessage("'level' must be a number in (0, 1), not '1'.");
    assertThatThrownBy(() -> new Poisson().requireLabel(-2, 7))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("Row 7", "-2", "zero or more");
  }
}
