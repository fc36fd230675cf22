/** What goes into a sweep over parameters, and what comes out: grids, progress and rows. */
@NullMarked
package org.onsager.app.sweep;

import org.jspecify.annotations.NullMarked;
