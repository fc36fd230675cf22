package org.onsager.core.plugin;

import java.util.function.BiFunction;
import java.util.function.Supplier;

/** A provider whose plugin is built by one expression, which its constructor names. */
public abstract class SimpleProvider<T extends Plugin> extends Provider<T> {
  private final BiFunction<Parameters, Context, T> builder;

  /** Declares a plugin that has no parameters and needs no collaborators. */
  protected SimpleProvider(Kind<T> kind, String name, String description, Supplier<T> builder) {
    this(kind, name, description, (parameters, context) -> builder.get());
  }

  /** Declares a plugin that is built from its parameters and the context. */
  protected SimpleProvider(
      Kind<T> kind,
      String name,
      String description,
      BiFunction<Parameters, Context, T> builder,
      Parameter<?>... parameters) {
    super(kind, name, description, parameters);
    this.builder = builder;
  }

  @Override
  public final T create(Parameters parameters, Context context) {
    return builder.apply(parameters, context);
  }
}
