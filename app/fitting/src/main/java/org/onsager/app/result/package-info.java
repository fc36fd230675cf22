/** What a fit tells besides its model: the path of λ, the largest terms, and standard errors. */
@NullMarked
package org.onsager.app.result;

import org.jspecify.annotations.NullMarked;
