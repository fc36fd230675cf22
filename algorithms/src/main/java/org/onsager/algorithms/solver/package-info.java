/** The built-in solvers, as plugins: what each can take, and which method it runs. */
@NullMarked
package org.onsager.algorithms.solver;

import org.jspecify.annotations.NullMarked;
