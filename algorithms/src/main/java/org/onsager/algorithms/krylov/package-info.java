/** Linear systems known only by their products. */
@NullMarked
package org.onsager.algorithms.krylov;

import org.jspecify.annotations.NullMarked;
