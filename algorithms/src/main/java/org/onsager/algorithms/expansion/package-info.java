/** The built-in expansions: splines, polynomials, the logarithm and the parts of a date. */
@NullMarked
package org.onsager.algorithms.expansion;

import org.jspecify.annotations.NullMarked;
