/** Runs a spectral filter on rows, on a kernel matrix, or on the moments of Nyström features. */
@NullMarked
package org.onsager.algorithms.spectral;

import org.jspecify.annotations.NullMarked;
