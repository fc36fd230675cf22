/**
 * The tuned back end. How work is cut up, and whether Java or OpenBLAS does it, depends on sizes
 * alone. Threads only decide who runs which part, so they never change a result.
 */
@NullMarked
package org.onsager.accelerator;

import org.jspecify.annotations.NullMarked;
