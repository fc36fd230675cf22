/**
 * What only the built-in modules share: integration and minimisation in one variable, random
 * rotations, and loops over long arrays.
 */
@NullMarked
package org.onsager.core.numerics;

import org.jspecify.annotations.NullMarked;
