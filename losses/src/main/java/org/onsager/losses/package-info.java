/** The built-in losses g(z, y), of a prediction z and a label y. */
@NullMarked
package org.onsager.losses;

import org.jspecify.annotations.NullMarked;
