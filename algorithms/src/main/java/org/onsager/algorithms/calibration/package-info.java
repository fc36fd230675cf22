/** Prediction intervals, learned from the residuals of held-out rows. */
@NullMarked
package org.onsager.algorithms.calibration;

import org.jspecify.annotations.NullMarked;
