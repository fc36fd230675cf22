/** The built-in spectral filters. */
@NullMarked
package org.onsager.algorithms.filter;

import org.jspecify.annotations.NullMarked;
