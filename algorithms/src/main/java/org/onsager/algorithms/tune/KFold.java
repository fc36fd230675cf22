package org.onsager.algorithms.tune;

import java.util.function.Supplier;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Tuner;

/**
 * K-fold cross-validation: a true refit of the path, standardisation included, without each fold.
 */
public final class KFold implements Tuner {
  private static final String NAME = "cv";

  /** The tuner, which takes its folds from the path that it is given. */
  public KFold() {}

  @Override
  public Supplier<Assessment> open(LambdaPath path) {
    return () -> new Assessment(this, path.validate(path.folds()), "");
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code cv}. */
  public static final class Factory extends SimpleProvider<Tuner> {
    /** Called by the service loader. */
    public Factory() {
      super(Tuner.KIND, NAME, "K-fold cross-validation, stratified for classes", KFold::new);
    }
  }
}
