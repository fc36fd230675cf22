/** Integration and minimisation in one variable, shared by the built-in modules. */
@NullMarked
package org.onsager.core.numerics;

import org.jspecify.annotations.NullMarked;
