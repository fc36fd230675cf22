package org.onsager.core.plugin;

import java.util.List;
import java.util.Optional;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;

/** The values that a specification gives to a provider's parameters, already checked. */
public final class Parameters {
  private final Spec spec;

  Parameters(Spec spec, List<Parameter<?>> declared) {
    this.spec = spec;
    List<String> names = declared.stream().map(Parameter::name).toList();
    for (String key : spec.arguments().keySet()) {
      if (!names.contains(key)) {
        throw new InvalidInputException(Names.unknown("parameter", key, names));
      }
    }
    declared.forEach(this::find);
  }

  /** The given value, else the default, else an error that asks for it. */
  public <V> V get(Parameter<V> parameter) {
    return find(parameter)
        .orElseThrow(
            () ->
                InvalidInputException.of(
                    "'%s' is required: %s, %s.",
                    parameter.name(), parameter.description(), parameter.allowed()));
  }

  /** The given value, else the default, if there is either. */
  public <V> Optional<V> find(Parameter<V> parameter) {
    return Optional.ofNullable(spec.arguments().get(parameter.name()))
        .map(parameter::parse)
        .or(parameter::defaultValue);
  }
}
