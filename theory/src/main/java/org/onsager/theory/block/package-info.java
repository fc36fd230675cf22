/**
 * The three blocks of state evolution: the signal's and the output's proximal maps, and the linear
 * block between them.
 *
 * <p>The equations are usually written for fields m̂·x₀ + √χ̂·ξ and precisions Q, with each reply a
 * difference of large numbers. Here they are divided through, so that every variance is a sum of
 * squares and a precision of zero or infinity is an ordinary case.
 */
@NullMarked
package org.onsager.theory.block;

import org.jspecify.annotations.NullMarked;
