/** Checks on the sizes and counts that grids give. */
@NullMarked
package org.onsager.app.count;

import org.jspecify.annotations.NullMarked;
