/**
 * What a client in another language needs to pass data in bulk, and not a call for each number. The
 * Python package, which carries its own JARs, is the only caller.
 */
@NullMarked
package org.onsager.app.bridge;

import org.jspecify.annotations.NullMarked;
