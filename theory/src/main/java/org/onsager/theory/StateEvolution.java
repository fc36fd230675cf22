package org.onsager.theory;

import java.util.List;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;

/** The large-size limit of the message-passing solver that has the same name, step by step. */
public interface StateEvolution extends Plugin {
  /** The extension point, under which a catalogue lists each {@code evolution} by name. */
  Kind<StateEvolution> KIND = new Kind<>("evolution", StateEvolution.class);

  /**
   * The estimates after iterations 1, 2 and so on. The list is shorter if the iteration blows up.
   *
   * @throws InvalidInputException if the solver cannot take this setting
   */
  List<Observables> trajectory(Setting setting, double alpha, double lambda, int iterations);
}
