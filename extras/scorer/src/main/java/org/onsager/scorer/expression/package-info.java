/** Inverse links, variances and kernels as data, which a model file can store. */
@NullMarked
package org.onsager.scorer.expression;

import org.jspecify.annotations.NullMarked;
