package org.onsager.core.plugin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.service.Services;

/** The providers that are available, by kind and name. */
public final class Catalogue {
  private final List<Provider<?>> providers;

  /**
   * A plugin takes the place of a built-in of its kind and name. Any other two of one name are an
   * error.
   */
  public Catalogue(Collection<? extends Provider<?>> providers) {
    Map<String, Provider<?>> sorted = new TreeMap<>();
    for (Provider<?> provider : List.<Provider<?>>copyOf(providers)) {
      String key = provider.kind().name() + " " + provider.name();
      Provider<?> earlier = sorted.get(key);
      if (earlier == null || (isBuiltIn(earlier) && !isBuiltIn(provider))) {
        sorted.put(key, provider);
      } else if (isBuiltIn(earlier) == isBuiltIn(provider)) {
        throw InvalidInputException.of(
            "The %s '%s' is provided twice, by %s and %s.",
            provider.kind().name(),
            provider.name(),
            earlier.getClass().getName(),
            provider.getClass().getName());
      }
    }
    this.providers = List.copyOf(sorted.values());
  }

  /** Whether a provider, or what it made, is in Onsager's packages and was loaded with it. */
  public static boolean isBuiltIn(Object plugin) {
    Class<?> type = plugin.getClass();
    return type.getName().startsWith("org.onsager.")
        && Objects.equals(type.getClassLoader(), Catalogue.class.getClassLoader());
  }

  /** Every provider that Onsager's class loader, or the thread's context loader, finds. */
  public static Catalogue load() {
    List<Provider<?>> found = new ArrayList<>();
    Services.load(Provider.class).forEach(found::add);
    return new Catalogue(found);
  }

  /** All providers, sorted by kind and then by name. */
  public List<Provider<?>> providers() {
    return providers;
  }

  /** The providers of one kind, sorted by name. */
  @SuppressWarnings("unchecked") // A provider's kind carries its type argument.
  public <T extends Plugin> List<Provider<T>> providers(Kind<T> kind) {
    return providers.stream()
        .filter(provider -> provider.kind().equals(kind))
        .map(provider -> (Provider<T>) provider)
        .toList();
  }

  /** Whether a provider of this kind has that name. */
  public boolean has(Kind<?> kind, String name) {
    return providers(kind).stream().anyMatch(provider -> provider.name().equals(name));
  }

  /** The provider with that name, or an error that suggests the nearest. */
  public <T extends Plugin> Provider<T> provider(Kind<T> kind, String name) {
    List<Provider<T>> candidates = providers(kind);
    return candidates.stream()
        .filter(provider -> provider.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    Message.of(
                            Names.unknown(
                                kind.name(),
                                name,
                                candidates.stream().map(Provider::name).toList()))
                        .mend(
                            "If a plugin JAR provides it, load that, as with %s.",
                            Message.Setting.of("plugins", "withPlugins"))));
  }
}
