/**
 * What the risk on unseen rows is estimated from: splits of the rows, scores of predictions, and
 * the leverages behind leave-one-out.
 */
@NullMarked
package org.onsager.algorithms.risk;

import org.jspecify.annotations.NullMarked;
