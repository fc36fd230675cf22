package org.onsager.benchmarks;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.algorithms.solver.Auto;
import org.onsager.algorithms.tune.AutoTuner;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.losses.Hinge;
import org.onsager.losses.Logistic;
import org.onsager.losses.Squared;
import org.onsager.regularizers.Lasso;
import org.onsager.regularizers.Ridge;

/**
 * Times Onsager's defaults beside glmnet and scikit-learn on the same data, as a Markdown table.
 */
public final class Peers {
  private static final long SEED = 0;
  private static final double SVM_LAMBDA = 1e-3;

  private final LinearAlgebra algebra =
      LinearAlgebra.best(Runtime.getRuntime().availableProcessors());
  private final PeerRunner runner;

  private Peers(PeerRunner runner) {
    this.runner = runner;
  }

  /** The arguments are the scripts' folder, the conda environment, and any tasks to run alone. */
  public static void main(String[] arguments) {
    Peers peers = new Peers(new PeerRunner(Path.of(arguments[1]), Path.of(arguments[0])));
    Map<String, Consumer<String>> tasks = new LinkedHashMap<>();
    tasks.put("tall", name -> peers.path(name, Workload.TALL, "lasso_path", "glmnet"));
    tasks.put("wide", name -> peers.path(name, Workload.WIDE, "lars_path", "glmnet"));
    tasks.put("ill", name -> peers.path(name, Workload.ILL, "lars_path"));
    tasks.put("svm", peers::svm);
    tasks.put("tune-tall", name -> peers.tuning(name, Workload.TALL));
    tasks.put("logistic", name -> peers.path(name, Workload.LOGISTIC, "glmnet"));
    tasks.put("tune-logistic", name -> peers.tuning(name, Workload.LOGISTIC));
    List<String> chosen =
        arguments.length > 2
            ? List.of(arguments).subList(2, arguments.length)
            : List.copyOf(tasks.keySet());
    System.out.println(
        "| Task | Peer | Peer, s | Onsager, s | Ratio | Accuracy of the peer | Of Onsager |\n"
            + "|---|---|---|---|---|---|---|");
    for (String name : chosen) {
      Optional.ofNullable(tasks.get(name))
          .orElseThrow(() -> new InvalidInputException(Names.unknown("task", name, tasks.keySet())))
          .accept(name);
    }
  }

  private Estimator lasso(Workload workload) {
    return new Estimator(
        workload.isBinary() ? new Logistic() : new Squared(),
        new Lasso(),
        new Auto(algebra),
        algebra);
  }

  private void path(String name, Workload workload, String... methods) {
    Samples samples = workload.training(SEED, algebra);
    double[] lambdas = lasso(workload).path(samples).stream().mapToDouble(Fit::lambda).toArray();
    Attempt ours =
        Attempt.timing(() -> lasso(workload).path(samples).stream().map(Fit::model).toList());
    for (String method : methods) {
      print(
          name,
          method,
          runner.run(method, samples, lambdas),
          ours,
          models ->
              Numbers.rounded(Accuracy.kkt(samples, workload.isBinary(), lambdas, models), 1));
    }
  }

  private void svm(String name) {
    Samples samples = Workload.SVM.training(SEED, algebra);
    Estimator svm =
        new Estimator(new Hinge(), new Ridge(), new Auto(algebra), algebra).withIntercept(false);
    Attempt ours = Attempt.timing(() -> List.of(svm.fit(samples, SVM_LAMBDA).model()));
    print(
        name,
        "liblinear",
        runner.run("liblinear", samples, SVM_LAMBDA),
        ours,
        models -> Numbers.rounded(Accuracy.hingeObjective(samples, SVM_LAMBDA, models.get(0)), 8));
  }

  private void tuning(String name, Workload workload) {
    Samples samples = workload.training(SEED, algebra);
    Samples test = workload.test(SEED, algebra);
    double[] lambdas = lasso(workload).path(samples).stream().mapToDouble(Fit::lambda).toArray();
    Attempt ours =
        Attempt.timing(
            () ->
                List.of(
                    lasso(workload)
                        .tune(samples, new AutoTuner(), TuningOptions.DEFAULT)
                        .fit()
                        .model()));
    print(
        name,
        "cv.glmnet",
        runner.run("cv.glmnet", samples, lambdas),
        ours,
        models -> Numbers.rounded(Accuracy.testError(test, workload.isBinary(), models.get(0)), 4));
  }

  private static void print(
      String task,
      String method,
      Attempt peer,
      Attempt ours,
      Function<List<LinearModel>, String> accuracy) {
    System.out.printf(
        Locale.ROOT,
        "| `%s` | %s | %.2f | %.2f | %.1f | %s | %s |%n",
        task,
        method,
        peer.seconds(),
        ours.seconds(),
        peer.seconds() / ours.seconds(),
        accuracy.apply(peer.models()),
        accuracy.apply(ours.models()));
  }
}
