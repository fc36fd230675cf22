/** The contract of an expansion, which turns one input into further columns. */
@NullMarked
package org.onsager.core.expansion;

import org.jspecify.annotations.NullMarked;
