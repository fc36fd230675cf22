/** The two ways a call can fail, and the small helpers that word their messages. */
@NullMarked
package org.onsager.core;

import org.jspecify.annotations.NullMarked;
