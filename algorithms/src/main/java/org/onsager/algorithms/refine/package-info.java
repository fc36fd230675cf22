/**
 * Takes a solver's answer further where scales, weights or collinear columns would leave it with
 * few digits.
 */
@NullMarked
package org.onsager.algorithms.refine;

import org.jspecify.annotations.NullMarked;
