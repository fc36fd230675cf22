/**
 * Working-set proximal Newton for differentiable losses: an outer loop that builds a quadratic
 * model on the columns that matter, and the coordinate and active-set methods that minimise it.
 */
@NullMarked
package org.onsager.algorithms.newton;

import org.jspecify.annotations.NullMarked;
