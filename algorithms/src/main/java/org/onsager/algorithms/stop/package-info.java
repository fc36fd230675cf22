/** The built-in stopping rules. */
@NullMarked
package org.onsager.algorithms.stop;

import org.jspecify.annotations.NullMarked;
