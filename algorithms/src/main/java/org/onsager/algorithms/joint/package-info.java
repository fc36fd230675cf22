/** Joint losses on a matrix: their objective, their scores, and what each row does to a fit. */
@NullMarked
package org.onsager.algorithms.joint;

import org.jspecify.annotations.NullMarked;
