/**
 * The contract between a convex problem and the solvers that minimise it, and the one measure that
 * judges them all.
 */
@NullMarked
package org.onsager.core.solver;

import org.jspecify.annotations.NullMarked;
