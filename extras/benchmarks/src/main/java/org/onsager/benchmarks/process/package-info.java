/** Starts other processes, and measures their time and memory. */
@NullMarked
package org.onsager.benchmarks.process;

import org.jspecify.annotations.NullMarked;
