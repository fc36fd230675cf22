/** Data generated from a seed, and the files that carry them between processes. */
@NullMarked
package org.onsager.benchmarks.data;

import org.jspecify.annotations.NullMarked;
