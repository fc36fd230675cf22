/** Averages over a prior or a teacher, shared by the theory and the simulations. */
@NullMarked
package org.onsager.core.expectation;

import org.jspecify.annotations.NullMarked;
