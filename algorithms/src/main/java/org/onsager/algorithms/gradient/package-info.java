/** First-order methods, which need only products with the matrix. */
@NullMarked
package org.onsager.algorithms.gradient;

import org.jspecify.annotations.NullMarked;
