/** JMH benchmarks. */
@NullMarked
package org.onsager.benchmarks.kernel;

import org.jspecify.annotations.NullMarked;
