/** The built-in ways to estimate the risk along a path of λ. */
@NullMarked
package org.onsager.algorithms.tune;

import org.jspecify.annotations.NullMarked;
