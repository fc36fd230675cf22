/** Experiment files: reading and checking them, saving their points, and writing their results. */
@NullMarked
package org.onsager.app.experiment;

import org.jspecify.annotations.NullMarked;
