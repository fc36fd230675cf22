package org.onsager.testkit;

import java.util.ArrayList;
import java.util.List;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Plugin;

/**
 * The laws of each extension point. A law about an optional capability is listed only for a plugin
 * that declares it. The context is where the plugin's own specification is looked up.
 */
public final class Laws {
  private Laws() {}

  /** The laws of every extension point that the plugin implements; none if the kit knows none. */
  public static List<Law> of(Plugin plugin, Context context) {
    List<Law> laws = new ArrayList<>();
    if (plugin instanceof Loss loss) {
      laws.addAll(ofLoss(loss, context));
    }
    if (plugin instanceof Regularizer penalty) {
      laws.addAll(ofRegularizer(penalty, context));
    }
    if (plugin instanceof SpectralFilter filter) {
      laws.addAll(ofFilter(filter, context));
    }
    if (plugin instanceof Kernel kernel) {
      laws.addAll(ofKernel(kernel, context));
    }
    return List.copyOf(laws);
  }

  public static List<Law> ofFilter(SpectralFilter filter, Context context) {
    return filter instanceof IterativeFilter iterative
        ? new IterationLaws(iterative, context).all()
        : new DirectLaws((DirectFilter) filter, context).all();
  }

  public static List<Law> ofKernel(Kernel kernel, Context context) {
    return new KernelLaws(kernel, context).all();
  }

  public static List<Law> ofLoss(Loss loss, Context context) {
    return new LossLaws(loss, context).all();
  }

  public static List<Law> ofRegularizer(Regularizer penalty, Context context) {
    return new RegularizerLaws(penalty, context).all();
  }
}
