/**
 * From data to a model. The intercept, standardisation, weights, offsets and penalty factors are
 * handled here, once, so that no solver knows of them.
 */
@NullMarked
package org.onsager.algorithms.fit;

import org.jspecify.annotations.NullMarked;
