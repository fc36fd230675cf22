/** Predicts from a model file, with no other library: see {@link org.onsager.scorer.Scorer}. */
@NullMarked
package org.onsager.scorer;

import org.jspecify.annotations.NullMarked;
