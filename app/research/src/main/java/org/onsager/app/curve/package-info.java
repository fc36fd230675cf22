/** Checked work that yields rows, point by point, and the way from those rows to a chart. */
@NullMarked
package org.onsager.app.curve;

import org.jspecify.annotations.NullMarked;
