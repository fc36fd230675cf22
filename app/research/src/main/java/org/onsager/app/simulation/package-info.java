/**
 * Teacher–student trials at a finite size, which check what the theory predicts. The objective is
 * the theory's: Σᵢ g(aᵢᵀx, yᵢ) + λ Σⱼ f(xⱼ), with no intercept and no standardisation.
 */
@NullMarked
package org.onsager.app.simulation;

import org.jspecify.annotations.NullMarked;
