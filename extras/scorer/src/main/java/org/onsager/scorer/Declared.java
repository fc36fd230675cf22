package org.onsager.scorer;

import java.util.Optional;
import org.onsager.scorer.expression.KernelFormula;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.ModelFile;
import org.onsager.scorer.model.Part;
import org.onsager.scorer.model.Resolver;
import org.onsager.scorer.model.Transform;

/** Takes what a model file declares, and refuses by name what only a plugin's code could do. */
final class Declared implements Resolver {
  @Override
  public Family family(Part loss, Optional<Family> declared) {
    return declared.orElseThrow(() -> refusal(loss));
  }

  @Override
  public Optional<KernelFormula> formula(
      Part kernel, int columns, Optional<KernelFormula> declared) {
    return Optional.of(declared.orElseThrow(() -> refusal(kernel)));
  }

  @Override
  public Transform transform(String name, Part expansion, JsonValue learned) {
    return Transform.builtIn(expansion, learned).orElseThrow(() -> refusal(expansion));
  }

  @Override
  public boolean isPlugin(Part expansion) {
    return false;
  }

  @Override
  public RuntimeException newer(long version) {
    return ScoringException.of(
        "The model file has version %s, and this scorer reads up to version %s. Upgrade the"
            + " scorer.",
        version, ModelFile.VERSION);
  }

  private static ScoringException refusal(Part part) {
    return ScoringException.of(
        "The model needs the %s '%s' of a plugin, whose formula the file does not hold. Predict"
            + " with onsager-app and that plugin.",
        part.kind(), part.name());
  }
}
