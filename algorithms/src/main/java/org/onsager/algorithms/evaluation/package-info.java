/** The metrics and rankings of a model's links on labelled rows. */
@NullMarked
package org.onsager.algorithms.evaluation;

import org.jspecify.annotations.NullMarked;
