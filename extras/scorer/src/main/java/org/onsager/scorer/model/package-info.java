/** The model file, its one reader, and the arithmetic from a row to its prediction. */
@NullMarked
package org.onsager.scorer.model;

import org.jspecify.annotations.NullMarked;
