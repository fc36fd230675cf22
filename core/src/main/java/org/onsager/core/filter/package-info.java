/**
 * Regularisation by spectral filters. With Σ̂ = ΦᵀΦ/n and ĥ = Φᵀy/n, a filter g gives the estimate
 * g(Σ̂)ĥ, and leaves the residual r(σ) = 1 − σ·g(σ) of each eigendirection unfitted.
 */
@NullMarked
package org.onsager.core.filter;

import org.jspecify.annotations.NullMarked;
