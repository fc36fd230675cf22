package org.onsager.app.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.LinkFunction;
import org.onsager.scorer.model.StoredModel;
import org.onsager.scorer.model.Variable;

/**
 * Turns the plugins of a fit into the data that its file holds, and that predictions are made from.
 */
public final class StoredModels {
  private StoredModels() {}

  /** The model, whose arrays are shared. */
  public static StoredModel of(FittedModel model) {
    return new StoredModel(
        model.criterion().spec().toString(),
        model.family(),
        plugins(model),
        model.schema(),
        model.predictors().stream().map(StoredModels::of).toList(),
        model.labels(),
        model.baseline(),
        model.threshold(),
        model.training());
  }

  static LinkFunction of(Predictor predictor) {
    if (predictor instanceof AdditiveModel additive) {
      return new LinkFunction.Additive(additive.terms(), additive.intercept());
    }
    if (predictor instanceof KernelModel sum) {
      return new LinkFunction.KernelSum(
          sum.kernel().spec().toString(),
          sum.kernel().formula(sum.columns().length),
          sum.columns(),
          sum.shifts(),
          sum.scales(),
          sum.centers(),
          sum.coefficients(),
          sum.intercept());
    }
    return new LinkFunction.Linear(((LinearModel) predictor).coefficients(), predictor.intercept());
  }

  /** What predictions need of a loss. A classifier has no intervals, and so needs no variance. */
  public static Family family(Loss loss) {
    return new Family(
        Family.Labels.valueOf(loss.labels().name()),
        loss.inverseLink(),
        loss.labels() == LabelDomain.BINARY
            ? Family.CONSTANT
            : loss.varianceFunction().orElse(Family.CONSTANT),
        loss.classBoundary(),
        Optional.empty());
  }

  /** The same of a joint loss. */
  public static Family family(JointLoss loss) {
    Family.Labels labels = Family.Labels.valueOf(loss.response().name());
    return loss.inverseLink()
        .map(mean -> Family.of(labels, mean, Family.CONSTANT))
        .orElseGet(
            () ->
                new Family(
                    labels, Optional.empty(), Family.CONSTANT, 0, Optional.of(loss::predict)));
  }

  /** Each as its kind and name. A plugin may take the name of a built-in, so that does not say. */
  private static List<String> plugins(FittedModel model) {
    Set<String> keys = new LinkedHashSet<>();
    BiConsumer<Kind<?>, Plugin> add =
        (kind, part) -> {
          if (part instanceof Absent || !Catalogue.isBuiltIn(part)) {
            keys.add(kind.name() + " " + part.spec().name());
          }
        };
    add.accept(
        model.joint().isPresent() ? JointLoss.KIND : Loss.KIND,
        model.joint().<Plugin>map(loss -> loss).orElseGet(model::loss));
    if (model.predictors().get(0) instanceof KernelModel sum) {
      add.accept(Kernel.KIND, sum.kernel());
    }
    if (model.schema().layout() instanceof Layout.Named named) {
      for (Variable variable : named.terms().variables()) {
        if (variable instanceof Variable.Derived derived && derived.plugin()) {
          keys.add(Expansion.KIND.name() + " " + Spec.parse(derived.expansion()).name());
        }
      }
    }
    return List.copyOf(keys);
  }
}
