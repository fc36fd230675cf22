/**
 * How error is estimated on rows that a model has not seen; shared by stopping rules and tuners.
 */
@NullMarked
package org.onsager.core.validation;

import org.jspecify.annotations.NullMarked;
