/** Cells and rows as numbers: levels, dates, and the formulas of the built-in expansions. */
@NullMarked
package org.onsager.scorer.row;

import org.jspecify.annotations.NullMarked;
