/** The error of a fitted predictor on labelled rows. */
@NullMarked
package org.onsager.app.score;

import org.jspecify.annotations.NullMarked;
