package org.onsager.testkit.junit;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Plugin;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;
import org.onsager.testkit.Violation;

/** Runs every law on every example, each as a test of its own. */
public abstract class Contract<T> {
  Contract() {}

  /** The instances to test; give several values of each parameter. */
  protected abstract List<T> examples();

  /** The seed from which the laws draw their inputs. */
  protected long seed() {
    return 1;
  }

  /** Where specifications are looked up: by default, among all registered providers. */
  protected Context context() {
    return new Context(Catalogue.load(), LinearAlgebra.portable());
  }

  /** The contracts of what is no plugin override this. */
  List<Law> laws(T example, Context context) {
    return Laws.of((Plugin) example, context);
  }

  /** One test for each example and law. */
  @TestFactory
  public final Stream<DynamicTest> obeysTheLaws() {
    List<T> examples = examples();
    if (examples.isEmpty()) {
      throw new AssertionError("examples() is empty, so nothing would be tested.");
    }
    Context context = context();
    return examples.stream()
        .flatMap(example -> laws(example, context).stream().map(law -> test(example, law)));
  }

  private String name(T example) {
    return example instanceof Plugin plugin
        ? plugin.spec().toString()
        : example.getClass().getSimpleName();
  }

  private DynamicTest test(T example, Law law) {
    return DynamicTest.dynamicTest(
        name(example) + ": " + law.name(),
        () -> {
          Optional<Violation> found = law.check(seed());
          if (found.isPresent()) {
            throw new AssertionError(name(example) + ": " + found.get(), found.get().cause());
          }
        });
  }
}
