package com.example.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.function.Loss;
import org.onsager.testkit.junit.LossContract;

class ProbitTest extends LossContract {
  @Override
  protected List<Loss> examples() {
    return List.of(new Probit());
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
  void keepsItsDigitsInBothTails(double margin, double value, double first, double second) {
    Probit probit = new Probit();
    assertEquals(1, probit.value(margin, 1) / value, 1e-12);
    assertEquals(1, probit.first(margin, 1) / first, 1e-12);
    assertEquals(1, probit.second(margin, 1) / second, 1e-12);
  }
}
