package org.onsager.app.model;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.expression.KernelFormula;
import org.onsager.scorer.model.Family;

/**
 * Plugins that are not loaded, as far as a model file declares them, which is enough to predict.
 */
sealed interface Absent {
  Message LOAD =
      Message.format("Load that plugin, as with %s.", Message.Setting.of("plugins", "withPlugins"));

  private static InvalidInputException refusal(Spec loss) {
    return new InvalidInputException(
        Message.format("This needs the values of a plugin's loss '%s'.", loss.name())
            .mend("%s", LOAD));
  }

  record Scalar(Spec spec, Family family) implements Loss, Absent {
    @Override
    public LabelDomain labels() {
      return LabelDomain.valueOf(family.labels().name());
    }

    @Override
    public Optional<DoubleUnaryOperator> inverseLink() {
      return family.mean();
    }

    @Override
    public Optional<DoubleUnaryOperator> varianceFunction() {
      return Optional.of(family.variance());
    }

    @Override
    public double classBoundary() {
      return family.boundary();
    }

    @Override
    public double value(double prediction, double label) {
      throw refusal(spec);
    }

    @Override
    public double prox(double point, double step, double label) {
      throw refusal(spec);
    }

    @Override
    public double proxSlope(double point, double step, double label) {
      throw refusal(spec);
    }

    @Override
    public double[] breakpoints(double step, double label) {
      throw refusal(spec);
    }
  }

  record Joint(Spec spec, Family family) implements JointLoss, Absent {
    @Override
    public Responses.Kind response() {
      return Responses.Kind.valueOf(family.labels().name());
    }

    @Override
    public Optional<Expression> inverseLink() {
      return family.mean().map(Expression.class::cast);
    }

    @Override
    public Term on(Responses rows) {
      throw refusal(spec);
    }
  }

  record Similarity(Spec spec, KernelFormula declared) implements Kernel, Absent {
    @Override
    public double value(double[] a, double[] b) {
      return declared.value(a, b);
    }

    @Override
    public Optional<KernelFormula> formula(int columns) {
      return Optional.of(declared);
    }
  }
}
