/** The built-in laws of the signal's entries. */
@NullMarked
package org.onsager.ensembles.prior;

import org.jspecify.annotations.NullMarked;
