package org.onsager.testkit;

import java.util.ArrayList;
import java.util.List;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Runner;
import org.onsager.core.solver.Solver;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Teacher;
import org.onsager.core.validation.Tuner;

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
      laws.addAll(new LossLaws(loss, context).all());
    }
    if (plugin instanceof JointLoss loss) {
      laws.addAll(new JointLossLaws(loss, context).all());
    }
    if (plugin instanceof Regularizer penalty) {
      laws.addAll(new RegularizerLaws(penalty, context).all());
    }
    if (plugin instanceof StochasticFilter filter) {
      laws.addAll(new StochasticLaws(filter, context).all());
    } else if (plugin instanceof IterativeFilter filter) {
      laws.addAll(new IterationLaws(filter, context).all());
    } else if (plugin instanceof DirectFilter filter) {
      laws.addAll(new DirectLaws(filter, context).all());
    }
    if (plugin instanceof Kernel kernel) {
      laws.addAll(new KernelLaws(kernel, context).all());
    }
    if (plugin instanceof Expansion expansion) {
      laws.addAll(new ExpansionLaws(expansion, context).all());
    }
    if (plugin instanceof Prior prior) {
      laws.addAll(new PriorLaws(prior, context).all());
    }
    if (plugin instanceof Teacher teacher) {
      laws.addAll(new TeacherLaws(teacher, context).all());
    }
    if (plugin instanceof Ensemble ensemble) {
      laws.addAll(new EnsembleLaws(ensemble, context).all());
    }
    if (plugin instanceof Solver solver) {
      laws.addAll(new SolverLaws(solver, context).all());
    }
    if (plugin instanceof StoppingRule rule) {
      laws.addAll(new StoppingLaws(rule, context).all());
    }
    if (plugin instanceof Tuner tuner) {
      laws.addAll(new TunerLaws(tuner, context).all());
    }
    return List.copyOf(laws);
  }

  /** What a runner must obey, wherever its tasks run. */
  public static List<Law> ofRunner(Runner runner, Context context) {
    return new RunnerLaws(runner, context).all();
  }

  /** What a back end's products and factorisations must obey. */
  public static List<Law> ofLinearAlgebra(LinearAlgebra algebra) {
    return new AlgebraLaws(algebra).all();
  }
}
