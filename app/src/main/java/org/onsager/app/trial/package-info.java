/** Trials of filters as plain data for a runner, and the means to walk a filter's path. */
@NullMarked
package org.onsager.app.trial;

import org.jspecify.annotations.NullMarked;
