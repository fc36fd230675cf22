/** Plumbing for files: whole-or-nothing output, JSON, and the wording of failures. */
@NullMarked
package org.onsager.app.io;

import org.jspecify.annotations.NullMarked;
