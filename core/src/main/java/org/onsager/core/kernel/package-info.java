/** Positive semi-definite kernels. */
@NullMarked
package org.onsager.core.kernel;

import org.jspecify.annotations.NullMarked;
