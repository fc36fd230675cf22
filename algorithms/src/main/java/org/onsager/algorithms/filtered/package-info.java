/** Fits a spectral filter to samples, with or without a kernel. */
@NullMarked
package org.onsager.algorithms.filtered;

import org.jspecify.annotations.NullMarked;
