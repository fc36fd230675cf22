/** What a finished fit says of its coefficients: intervals, p-values and selection shares. */
@NullMarked
package org.onsager.algorithms.inference;

import org.jspecify.annotations.NullMarked;
