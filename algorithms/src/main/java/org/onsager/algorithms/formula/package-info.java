/**
 * The built-in expansions as formulas that allocate nothing. They use the JDK alone, since the
 * scorer JAR carries them too.
 */
@NullMarked
package org.onsager.algorithms.formula;

import org.jspecify.annotations.NullMarked;
