package org.onsager.scorer.model;

import java.util.Optional;
import org.onsager.scorer.expression.KernelFormula;
import org.onsager.scorer.json.JsonValue;

/** Has the last word on each part that a model file names, and throws if it cannot be had. */
public interface Resolver {
  /** The family of a loss, given the one that the file declares. */
  Family family(Part loss, Optional<Family> declared);

  /**
   * The formula of a kernel on so many columns likewise; empty if the resolver has only its code.
   */
  Optional<KernelFormula> formula(Part kernel, int columns, Optional<KernelFormula> declared);

  /** An expansion, with what it learned. */
  Transform transform(String name, Part expansion, JsonValue learned);

  /** Whether what stands for an expansion is a plugin's code. */
  boolean isPlugin(Part expansion);

  /** The refusal of a file whose version is later than {@link ModelFile#VERSION}. */
  RuntimeException newer(long version);
}
