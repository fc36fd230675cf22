/**
 * Additive models: a curve for each number, shrunken levels for each category, and the pairs that
 * help. The fit is ridge, with a variance for each part that the marginal likelihood chooses.
 */
@NullMarked
package org.onsager.algorithms.additive;

import org.jspecify.annotations.NullMarked;
