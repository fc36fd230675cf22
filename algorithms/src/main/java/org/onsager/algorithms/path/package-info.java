/**
 * Fits along a grid of λ, to all rows and without each fold, and the search for the least risk. It
 * does not know where the rows are.
 */
@NullMarked
package org.onsager.algorithms.path;

import org.jspecify.annotations.NullMarked;
