/** The built-in penalties f(x), of one coefficient x. */
@NullMarked
package org.onsager.regularizers;

import org.jspecify.annotations.NullMarked;
