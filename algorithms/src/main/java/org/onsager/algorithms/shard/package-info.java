/** Rows that lie in parts, perhaps on other machines, and are seen only through sums over them. */
@NullMarked
package org.onsager.algorithms.shard;

import org.jspecify.annotations.NullMarked;
