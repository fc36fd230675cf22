package org.onsager.core.teacher;

import java.util.List;
import java.util.random.RandomGenerator;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;

/** The law of each entry of the signal x₀. */
public interface Prior extends Plugin {
  /** The extension point, under which a catalogue lists each {@code prior} by name. */
  Kind<Prior> KIND = new Kind<>("prior", Prior.class);

  /**
   * The law as a mixture of normals and atoms, with weights that sum to 1. Any other law can give
   * the atoms of a quadrature rule here, and override {@link #draw}.
   */
  List<Component> components();

  /** So many independent entries. */
  default double[] draw(int size, RandomGenerator random) {
    List<Component> mixture = components();
    return Vectors.of(size, j -> Component.draw(mixture, random));
  }

  /** ρ = E x₀². */
  default double secondMoment() {
    return Component.secondMoment(components());
  }
}
