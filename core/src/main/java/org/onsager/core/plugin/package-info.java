/**
 * How components are named, declared, found and built. A JAR registers one {@link
 * org.onsager.core.plugin.Provider} per plugin, whatever its kind.
 */
@NullMarked
package org.onsager.core.plugin;

import org.jspecify.annotations.NullMarked;
