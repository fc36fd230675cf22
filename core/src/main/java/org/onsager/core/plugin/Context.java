package org.onsager.core.plugin;

import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.LinearAlgebra;

/** The collaborators that a provider may hand to the plugin it builds. */
public final class Context {
  private final Catalogue catalogue;
  private final LinearAlgebra algebra;

  public Context(Catalogue catalogue, LinearAlgebra algebra) {
    this.catalogue = catalogue;
    this.algebra = algebra;
  }

  public Catalogue catalogue() {
    return catalogue;
  }

  public LinearAlgebra algebra() {
    return algebra;
  }

  /** Builds the plugin that a specification names. */
  public <T extends Plugin> T create(Kind<T> kind, Spec spec) {
    Provider<T> provider = catalogue.provider(kind, spec.name());
    try {
      return provider.create(new Parameters(spec, provider.parameters()), this);
    } catch (InvalidInputException e) {
      throw new InvalidInputException(
          "In " + kind.name() + " '" + spec + "': " + e.getMessage(), e);
    }
  }

  /** Builds the plugin that a written specification names, such as {@code huber:delta=2}. */
  public <T extends Plugin> T create(Kind<T> kind, String spec) {
    return create(kind, Spec.parse(spec));
  }
}
