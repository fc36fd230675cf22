/** The quadratic forms aᵢᵀH⁻¹aᵢ behind leave-one-out estimates. */
@NullMarked
package org.onsager.algorithms.influence;

import org.jspecify.annotations.NullMarked;
