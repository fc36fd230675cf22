/** Interruption, and waiting for other threads. */
@NullMarked
package org.onsager.core.concurrent;

import org.jspecify.annotations.NullMarked;
