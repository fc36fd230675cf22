/** Laws of random M × N matrices, each with its limiting spectrum at the ratio α = M/N. */
@NullMarked
package org.onsager.ensembles.matrix;

import org.jspecify.annotations.NullMarked;
