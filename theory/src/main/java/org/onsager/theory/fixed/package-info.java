/** Finding the fixed point of state evolution, or the reason that there is none. */
@NullMarked
package org.onsager.theory.fixed;

import org.jspecify.annotations.NullMarked;
