/** A kernel problem on finitely many points, whose excess risk is known exactly. */
@NullMarked
package org.onsager.ensembles.space;

import org.jspecify.annotations.NullMarked;
