/**
 * The change of variables between a user's columns and a solver's, with the factors, bounds and
 * groups that follow it.
 */
@NullMarked
package org.onsager.algorithms.scaling;

import org.jspecify.annotations.NullMarked;
