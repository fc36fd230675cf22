/** The Java programs that are timed, each in a process of its own. */
@NullMarked
package org.onsager.benchmarks.program;

import org.jspecify.annotations.NullMarked;
