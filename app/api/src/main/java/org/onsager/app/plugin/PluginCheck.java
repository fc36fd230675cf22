package org.onsager.app.plugin;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Runner;
import org.onsager.core.plugin.Spec;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;
import org.onsager.testkit.Violation;

/** Runs the test kit's laws on loaded plugins, without a test framework. */
public final class PluginCheck {
  private final Context context;

  /**
   * What the laws found of one instance.
   *
   * @param name a plugin's specification
   * @param origin its JAR; empty for one on the class or module path
   * @param laws how many were tried; 0 for a kind that the kit does not know
   * @param violations one sentence for each law that fails
   */
  public record Verdict(
      String kind, String name, Optional<Path> origin, int laws, List<String> violations) {}

  /** Checks plugins of this context's catalogue, on its back end. */
  public PluginCheck(Context context) {
    this.context = context;
  }

  /** Every plugin, the back end and the runner. */
  public List<Verdict> all(long seed) {
    List<Verdict> verdicts = new ArrayList<>();
    context.catalogue().providers().forEach(provider -> verdicts.addAll(of(provider, seed)));
    LinearAlgebra algebra = context.algebra();
    verdicts.add(service("linear-algebra", algebra, () -> Laws.ofLinearAlgebra(algebra), seed));
    Runner runner = context.runner();
    verdicts.add(service("runner", runner, () -> Laws.ofRunner(runner, context), seed));
    return List.copyOf(verdicts);
  }

  private static Verdict service(String kind, Object service, Supplier<List<Law>> laws, long seed) {
    Optional<Path> origin = JarLoader.of(service).map(JarLoader::jar);
    return verdict(kind, service.getClass().getSimpleName(), origin, laws, seed);
  }

  /** One verdict for each of the provider's {@link Provider#examples}. */
  public List<Verdict> of(Provider<?> provider, long seed) {
    String kind = provider.kind().name();
    Optional<Path> origin = Plugins.origin(provider);
    try {
      List<Spec> examples = provider.examples(context);
      if (examples.isEmpty()) {
        throw new InvalidInputException("There is no example to check.");
      }
      return examples.stream()
          .map(
              spec ->
                  verdict(
                      kind,
                      spec.toString(),
                      origin,
                      () -> Laws.of(context.create(provider.kind(), spec), context),
                      seed))
          .toList();
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      return List.of(unbuilt(kind, provider.name(), origin, e));
    }
  }

  private static Verdict verdict(
      String kind, String name, Optional<Path> origin, Supplier<List<Law>> source, long seed) {
    try {
      List<Law> laws = source.get();
      return new Verdict(
          kind,
          name,
          origin,
          laws.size(),
          laws.stream().flatMap(law -> law.check(seed).stream()).map(Violation::toString).toList());
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      return unbuilt(kind, name, origin, e);
    }
  }

  private static Verdict unbuilt(
      String kind, String name, Optional<Path> origin, Throwable failure) {
    String reason =
        failure instanceof InvalidInputException
            ? failure.getMessage() + " Override examples() in its provider."
            : Faults.describe(failure);
    return new Verdict(kind, name, origin, 0, List.of("It cannot be built: " + reason));
  }
}
