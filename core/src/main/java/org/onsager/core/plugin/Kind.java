package org.onsager.core.plugin;

/**
 * An extension point. Each plugin interface has its own as a constant named {@code KIND}.
 *
 * @param name the word that users see, such as "loss"
 */
public record Kind<T extends Plugin>(String name, Class<T> type) {}
