/** What the Cox loss and the concordance share. */
@NullMarked
package org.onsager.core.survival;

import org.jspecify.annotations.NullMarked;
