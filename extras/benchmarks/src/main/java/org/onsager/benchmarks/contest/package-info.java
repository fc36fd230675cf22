/** Measures one program on one task: its time at the required accuracy, and its memory. */
@NullMarked
package org.onsager.benchmarks.contest;

import org.jspecify.annotations.NullMarked;
