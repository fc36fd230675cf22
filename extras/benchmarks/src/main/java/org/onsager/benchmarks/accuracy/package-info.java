/** Judges answers by plain loops of its own, so that no solver marks its own work. */
@NullMarked
package org.onsager.benchmarks.accuracy;

import org.jspecify.annotations.NullMarked;
