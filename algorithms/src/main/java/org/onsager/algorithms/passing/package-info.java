/**
 * Approximate message passing. A message is a field h and a precision Q, which stay finite where
 * the mean h/Q or the variance 1/Q does not.
 */
@NullMarked
package org.onsager.algorithms.passing;

import org.jspecify.annotations.NullMarked;
