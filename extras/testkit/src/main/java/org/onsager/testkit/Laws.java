package org.onsager.testkit;

import java.util.ArrayList;
import java.util.List;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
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
      laws.addAll(ofLoss(loss, context));
    }
    if (plugin instanceof JointLoss loss) {
      laws.addAll(ofJointLoss(loss, context));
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
    if (plugin instanceof Expansion expansion) {
      laws.addAll(ofExpansion(expansion, context));
    }
    if (plugin instanceof Prior prior) {
      laws.addAll(ofPrior(prior, context));
    }
    if (plugin instanceof Teacher teacher) {
      laws.addAll(ofTeacher(teacher, context));
    }
    if (plugin instanceof Ensemble ensemble) {
      laws.addAll(ofEnsemble(ensemble, context));
    }
    if (plugin instanceof Solver solver) {
      laws.addAll(ofSolver(solver, context));
    }
    if (plugin instanceof StoppingRule rule) {
      laws.addAll(ofStoppingRule(rule, context));
    }
    if (plugin instanceof Tuner tuner) {
      laws.addAll(ofTuner(tuner, context));
    }
    return List.copyOf(laws);
  }

  /** What the law of a signal's entries must obey. */
  public static List<Law> ofPrior(Prior prior, Context context) {
    return new PriorLaws(prior, context).all();
  }

  /** What a teacher must obey, so that the labels it draws match those that the theory assumes. */
  public static List<Law> ofTeacher(Teacher teacher, Context context) {
    return new TeacherLaws(teacher, context).all();
  }

  /** What an ensemble must obey, so that the matrices it draws match the spectrum it declares. */
  public static List<Law> ofEnsemble(Ensemble ensemble, Context context) {
    return new EnsembleLaws(ensemble, context).all();
  }

  /** What a solver must obey on the problems that it accepts. */
  public static List<Law> ofSolver(Solver solver, Context context) {
    return new SolverLaws(solver, context).all();
  }

  /** What a rule that chooses a filter's stage must obey. */
  public static List<Law> ofStoppingRule(StoppingRule rule, Context context) {
    return new StoppingLaws(rule, context).all();
  }

  /** What an estimator of the risk along a path must obey. */
  public static List<Law> ofTuner(Tuner tuner, Context context) {
    return new TunerLaws(tuner, context).all();
  }

  /** What a runner must obey, wherever its tasks run. */
  public static List<Law> ofRunner(Runner runner, Context context) {
    return new RunnerLaws(runner, context).all();
  }

  /** What a back end's products and factorisations must obey. */
  public static List<Law> ofLinearAlgebra(LinearAlgebra algebra) {
    return new AlgebraLaws(algebra).all();
  }

  /** The laws of an iterative filter or of a direct one, whichever this is. */
  public static List<Law> ofFilter(SpectralFilter filter, Context context) {
    return filter instanceof IterativeFilter iterative
        ? new IterationLaws(iterative, context).all()
        : new DirectLaws((DirectFilter) filter, context).all();
  }

  /** What a symmetric, positive semi-definite kernel must obey. */
  public static List<Law> ofKernel(Kernel kernel, Context context) {
    return new KernelLaws(kernel, context).all();
  }

  /**
   * What an expansion must obey, so that its columns can be fitted and a model file can hold it.
   */
  public static List<Law> ofExpansion(Expansion expansion, Context context) {
    return new ExpansionLaws(expansion, context).all();
  }

  /** What a convex loss must obey, with the laws of each capability that it declares. */
  public static List<Law> ofLoss(Loss loss, Context context) {
    return new LossLaws(loss, context).all();
  }

  /** What a joint loss must obey. */
  public static List<Law> ofJointLoss(JointLoss loss, Context context) {
    return new JointLossLaws(loss, context).all();
  }

  /**
   * What a convex penalty must obey, with the laws of each capability that it declares, blocks
   * included.
   */
  public static List<Law> ofRegularizer(Regularizer penalty, Context context) {
    return new RegularizerLaws(penalty, context).all();
  }
}
