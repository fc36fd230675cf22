/** The two ways a call can fail, and small helpers that every module needs. */
@NullMarked
package org.onsager.core;

import org.jspecify.annotations.NullMarked;
