/** Splitting rows, and scoring predictions on them; shared by early stopping and λ tuning. */
@NullMarked
package org.onsager.algorithms.resample;

import org.jspecify.annotations.NullMarked;
