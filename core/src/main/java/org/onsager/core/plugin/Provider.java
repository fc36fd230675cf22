package org.onsager.core.plugin;

import java.util.List;
import java.util.Optional;
import org.onsager.core.InvalidInputException;

/**
 * Declares one plugin and builds it. This is the service that a JAR registers, both in {@code
 * module-info.java} and in {@code META-INF/services}; a subclass needs a public constructor with no
 * arguments.
 */
public abstract class Provider<T extends Plugin> {
  private final Kind<T> kind;
  private final String name;
  private final String description;
  private final List<Parameter<?>> parameters;

  /**
   * Declares the plugin.
   *
   * @param name lower-case words joined by hyphens
   * @param description one line
   */
  protected Provider(Kind<T> kind, String name, String description, Parameter<?>... parameters) {
    if (!name.matches("[a-z][a-z0-9]*(-[a-z0-9]+)*")) {
      throw InvalidInputException.of(
          "A plugin's name is lower-case words joined by hyphens, not '%s'.", name);
    }
    this.kind = kind;
    this.name = name;
    this.description = description;
    this.parameters = List.of(parameters);
  }

  /** Builds an instance. Collaborators come from the context, never from a static. */
  public abstract T create(Parameters parameters, Context context);

  /**
   * The specifications on which {@code onsager plugins --check} tries the laws. By default there is
   * one: the bare name if that is enough, and else the name with some allowed value for each
   * parameter that has no default.
   */
  public List<Spec> examples(Context context) {
    Spec spec = Spec.of(name);
    try {
      create(new Parameters(spec, parameters), context);
    } catch (InvalidInputException e) {
      for (Parameter<?> parameter : parameters) {
        Optional<String> value = parameter.defaultText().or(parameter::sample);
        spec = value.isPresent() ? spec.with(parameter.name(), value.get()) : spec;
      }
    }
    return List.of(spec);
  }

  /** The extension point that the plugin serves. */
  public final Kind<T> kind() {
    return kind;
  }

  /** The name that selects the plugin, unique within its kind. */
  public final String name() {
    return name;
  }

  /** The line that help shows beside the name. */
  public final String description() {
    return description;
  }

  /** The settings that a specification of the plugin may hold. */
  public final List<Parameter<?>> parameters() {
    return parameters;
  }
}
