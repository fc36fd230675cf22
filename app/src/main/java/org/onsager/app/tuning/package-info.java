/** The parts of a tuned fit that need no pipeline: grids of plugins, and column sizes. */
@NullMarked
package org.onsager.app.tuning;

import org.jspecify.annotations.NullMarked;
