package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.List;
import org.onsager.core.expectation.Degeneracy;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Setting;

/** Where the theory describes something other than what the user may have in mind. */
final class Caveats {
  private Caveats() {}

  static List<String> of(Setting setting, boolean bayes) {
    List<String> caveats = new ArrayList<>(ofEnsemble(setting, bayes));
    if (setting.penalty() instanceof BlockRegularizer) {
      caveats.add(
          "There are no groups here, so the penalty '"
              + setting.penalty().spec()
              + "' takes each coefficient by itself. For groups, fit your data.");
    }
    return List.copyOf(caveats);
  }

  private static List<String> ofEnsemble(Setting setting, boolean bayes) {
    Ensemble ensemble = setting.ensemble();
    Spec spec = ensemble.spec();
    if (!ensemble.isRotationallyInvariant()) {
      return List.of(
          "The ensemble '"
              + spec
              + "' is not rotationally invariant. The theory describes an invariant one with the"
              + " same spectrum, and a simulation shows whether that carries over.");
    }
    if (spec.name().equals("empirical") && spec.arguments().containsKey("file")) {
      return List.of(
          "'empirical' keeps your matrix's singular values, but draws new singular vectors and"
              + " tests on white rows, so it can be far from the error on your data. For new rows"
              + " like yours, use correlated:file="
              + spec.arguments().get("file")
              + ".");
    }
    if (ensemble.columnVariances().isPresent()
        && ensemble.featureMap().isEmpty()
        && !isIsotropic(setting, bayes)) {
      return List.of(
          "This takes the columns of '"
              + spec.name()
              + "' as independent, with those variances. Only ridge with a gaussian prior gives the"
              + " same for every covariance that has them as eigenvalues; otherwise check by"
              + " refits.");
    }
    return List.of();
  }

  /** Whether no rotation of the coefficients changes the problem. */
  private static boolean isIsotropic(Setting setting, boolean bayes) {
    List<Component> prior =
        setting.prior().components().stream().filter(part -> part.weight() > 0).toList();

    return prior.size() == 1
        && prior.get(0).mean() == 0
        && (bayes || Degeneracy.isIsotropic(setting.penalty()));
  }
}
