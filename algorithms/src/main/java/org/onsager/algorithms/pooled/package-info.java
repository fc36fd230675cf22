/** The loss term of a fit to shards, from moments or from sums that each pass over them pools. */
@NullMarked
package org.onsager.algorithms.pooled;

import org.jspecify.annotations.NullMarked;
