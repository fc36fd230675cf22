package org.onsager.app.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.app.io.JsonValue;
import org.onsager.app.schema.Layout;
import org.onsager.app.schema.Variable;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;

/**
 * Which of a model's formulas are a plugin's. A plugin may take the name of a built-in, so the name
 * alone does not say.
 */
final class Origins {
  /** What every release before the "plugins" key called itself. */
  private static final String BEFORE_THE_KEY = "0.1.0-SNAPSHOT";

  private Origins() {}

  private record Part(Kind<?> kind, Plugin plugin) {
    String key() {
      return kind.name() + " " + plugin.spec().name();
    }

    @Override
    public String toString() {
      return kind.name() + " '" + plugin.spec().name() + "'";
    }
  }

  private static List<Part> parts(FittedModel model) {
    List<Part> parts = new ArrayList<>();
    parts.add(
        new Part(model.joint().isPresent() ? JointLoss.KIND : Loss.KIND, model.criterion().loss()));
    if (model.predictors().get(0) instanceof KernelModel expansion) {
      parts.add(new Part(Kernel.KIND, expansion.kernel()));
    }
    if (model.schema().layout() instanceof Layout.Named named) {
      for (Variable variable : named.terms().variables()) {
        if (variable instanceof Variable.Derived derived) {
          parts.add(new Part(Expansion.KIND, derived.expansion()));
        }
      }
    }
    return parts;
  }

  /** The "plugins" of a model file, each as its kind and name; empty if all are built in. */
  static Optional<List<String>> plugins(FittedModel model) {
    return Optional.of(
            parts(model).stream()
                .filter(part -> !Catalogue.isBuiltIn(part.plugin()))
                .map(Part::key)
                .distinct()
                .toList())
        .filter(keys -> !keys.isEmpty());
  }

  /** Refuses a model that was read with a built-in in place of a plugin, or the other way round. */
  static void require(JsonValue root, FittedModel model, Catalogue catalogue) {
    List<String> listed =
        root.find("plugins").map(all -> all.list(JsonValue::text)).orElse(List.of());
    JsonValue provenance = root.get("provenance");
    boolean lists = !provenance.get("onsager").text().equals(BEFORE_THE_KEY);
    // Only the first release wrote version 1 for a fit to a file, and it had no newer built-in.
    boolean firstRelease =
        !lists
            && root.get("version").whole() == 1
            && provenance.get("data").get("sha256").optional().isPresent();
    for (Part part : parts(model)) {
      boolean builtIn = Catalogue.isBuiltIn(part.plugin());
      boolean plugin =
          listed.contains(part.key())
              || (firstRelease
                  && Catalogue.yields(
                      catalogue.provider(part.kind(), part.plugin().spec().name())));
      if (builtIn && plugin) {
        throw new InvalidInputException(
            Message.of(
                    "It needs a plugin's ",
                    part.toString(),
                    ", and not the built-in one of that name.")
                .mend(
                    "Load that plugin, as with ",
                    Message.Setting.of("plugins", "withPlugins"),
                    "."));
      }
      if (!builtIn && !plugin && lists) {
        throw new InvalidInputException(
            "It needs the built-in "
                + part
                + ", whose name a plugin has taken. Leave that plugin out.");
      }
    }
  }
}
