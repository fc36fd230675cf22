/**
 * Matrices, operators and the back end that computes with them. Matrices are plain data: each
 * operation takes the {@link org.onsager.core.linear.LinearAlgebra} to run on. Nothing here knows
 * any statistics.
 */
@NullMarked
package org.onsager.core.linear;

import org.jspecify.annotations.NullMarked;
