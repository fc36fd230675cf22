package org.onsager.core.service;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * Looks beside Onsager's own classes, and through the thread's context loader. Neither is enough
 * alone: the common pool's context loader does not see a container's application, and a shared
 * Onsager does not see the plugins of an application below it.
 */
public final class Services {
  private Services() {}

  /** One instance of each registered class. */
  public static <S> List<S> load(Class<S> service) {
    Map<String, ServiceLoader.Provider<S>> found = new LinkedHashMap<>();
    ClassLoader own = service.getClassLoader();
    ClassLoader context =
        Objects.requireNonNullElseGet(
            Thread.currentThread().getContextClassLoader(), ClassLoader::getSystemClassLoader);
    boolean both = !context.equals(own) && sees(context, service);
    (both ? Stream.of(context, own) : Stream.of(own))
        .flatMap(loader -> ServiceLoader.load(service, loader).stream())
        .forEach(provider -> found.putIfAbsent(provider.type().getName(), provider));
    return found.values().stream().map(ServiceLoader.Provider::get).toList();
  }

  /** False also for a loader with another copy of Onsager, whose providers would not fit this. */
  private static boolean sees(ClassLoader loader, Class<?> service) {
    try {
      return Class.forName(service.getName(), false, loader) == service;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
