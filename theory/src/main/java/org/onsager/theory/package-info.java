/**
 * State evolution and its fixed point, the replica equations, for any loss, penalty, prior, teacher
 * and spectrum. The objective here is Σᵢ g(aᵢᵀx, yᵢ) + λ Σⱼ f(xⱼ): a sum, not a mean, with no
 * intercept and no standardisation.
 */
@NullMarked
package org.onsager.theory;

import org.jspecify.annotations.NullMarked;
