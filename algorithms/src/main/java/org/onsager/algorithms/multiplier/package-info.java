/**
 * The proximal method of multipliers with semismooth Newton steps. It needs nothing of a loss or a
 * penalty but its proximal map and that map's slope, and reaches full accuracy at kinks.
 */
@NullMarked
package org.onsager.algorithms.multiplier;

import org.jspecify.annotations.NullMarked;
