/**
 * Losses and penalties: scalar convex functions with a proximal map. The same object drives the
 * solvers, message passing and the theory. An author extends one of the smooth or piecewise
 * quadratic base classes, which derive the rest.
 */
@NullMarked
package org.onsager.core.function;

import org.jspecify.annotations.NullMarked;
