/** The built-in kernels. */
@NullMarked
package org.onsager.algorithms.kernel;

import org.jspecify.annotations.NullMarked;
