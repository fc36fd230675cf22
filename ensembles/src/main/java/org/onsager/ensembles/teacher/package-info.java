/** The built-in laws of a label y given the true prediction z₀. */
@NullMarked
package org.onsager.ensembles.teacher;

import org.jspecify.annotations.NullMarked;
