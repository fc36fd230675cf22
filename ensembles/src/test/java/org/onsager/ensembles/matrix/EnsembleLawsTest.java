package org.onsager.ensembles.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.InvariantEnsemble;
import org.onsager.testkit.junit.EnsembleContract;

final class EnsembleLawsTest extends EnsembleContract {
  @Override
  protected List<Ensemble> examples() {
    return Stream.concat(
            builtIn(),
            Stream.of(new PowerLaw(0.5, 1e-3), new PowerLaw(1, 1e-2), new PowerLaw(3, 1e-3)))
        .toList();
  }

  private Stream<Ensemble> builtIn() {
    Context context = context();
    return Stream.concat(
            context.catalogue().providers(Ensemble.KIND).stream()
                .flatMap(provider -> provider.examples(context).stream())
                .map(Spec::toString),
            Stream.of("geometric:condition=1000"))
        .map(spec -> context.create(Ensemble.KIND, spec));
  }

  @Override
  protected Context context() {
    List<Provider<?>> providers = new ArrayList<>(Catalogue.load().providers());
    providers.add(new PowerLaws());
    return new Context(new Catalogue(providers), LinearAlgebra.portable());
  }

  /** The k-th largest singular value is about k to the minus decay. */
  private static final class PowerLaw extends InvariantEnsemble {
    static final Parameter<Double> DECAY = Parameter.number("decay", "", Range.POSITIVE);
    static final Parameter<Double> HEAD = Parameter.number("head", "", Range.POSITIVE);

    private final double decay;
    private final double head;

    PowerLaw(double decay, double head) {
      this.decay = decay;
      this.head = head;
    }

    @Override
    protected DoubleUnaryOperator singularQuantile(double alpha) {
      return share -> Math.pow(1 + (1 - share) / head, -decay);
    }

    @Override
    public Spec spec() {
      return Spec.of("power-law").with(DECAY, decay).with(HEAD, head);
    }
  }

  private static final class PowerLaws extends Provider<Ensemble> {
    PowerLaws() {
      super(Ensemble.KIND, "power-law", "", PowerLaw.DECAY, PowerLaw.HEAD);
    }

    @Override
    public Ensemble create(Parameters parameters, Context context) {
      return new PowerLaw(parameters.get(PowerLaw.DECAY), parameters.get(PowerLaw.HEAD));
    }
  }

  @Test
  void aSteepLawKeepsItsMean() {
    double mean = 1e-3 / 5 * (1 - Math.pow(1001, -5));
    assertThat(new PowerLaw(3, 1e-3).spectrum(2).expect(e -> e))
        .isCloseTo(mean, withinPercentage(1e-6));
  }
}
