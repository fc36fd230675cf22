/** The subcommands. Each measures something and prints Markdown tables. */
@NullMarked
package org.onsager.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
