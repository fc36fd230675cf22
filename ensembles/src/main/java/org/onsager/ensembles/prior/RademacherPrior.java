package org.onsager.ensembles.prior;

import java.util.List;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Prior;

/** x₀ = ±1 with equal chances. */
public final class RademacherPrior implements Prior {
  private static final String NAME = "rademacher";

  /** The prior that {@code rademacher} names. */
  public RademacherPrior() {}

  @Override
  public List<Component> components() {
    return List.of(new Component(0.5, -1, 0), new Component(0.5, 1, 0));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code rademacher}. */
  public static final class Factory extends SimpleProvider<Prior> {
    /** Called by the service loader. */
    public Factory() {
      super(Prior.KIND, NAME, "Entries of +1 or -1", RademacherPrior::new);
    }
  }
}
