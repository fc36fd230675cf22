/** The theory of spectral filters: their constants, and their exact error on a random matrix. */
@NullMarked
package org.onsager.theory.filter;

import org.jspecify.annotations.NullMarked;
