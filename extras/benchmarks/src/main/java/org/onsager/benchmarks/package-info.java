/** Timings through the public API, on data generated from a seed. */
@NullMarked
package org.onsager.benchmarks;

import org.jspecify.annotations.NullMarked;
