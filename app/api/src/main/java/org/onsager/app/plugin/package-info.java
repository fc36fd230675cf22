/** Loads plugins from JARs that are on neither the class path nor the module path. */
@NullMarked
package org.onsager.app.plugin;

import org.jspecify.annotations.NullMarked;
