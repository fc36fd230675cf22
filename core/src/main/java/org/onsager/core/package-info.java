/** The two ways a call can fail, and helpers for the messages that explain them. */
@NullMarked
package org.onsager.core;

import org.jspecify.annotations.NullMarked;
