/** Numerical integration in one variable. */
@NullMarked
package org.onsager.core.quadrature;

import org.jspecify.annotations.NullMarked;
