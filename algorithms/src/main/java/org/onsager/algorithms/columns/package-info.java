/** What standardisation needs to know of one column. */
@NullMarked
package org.onsager.algorithms.columns;

import org.jspecify.annotations.NullMarked;
