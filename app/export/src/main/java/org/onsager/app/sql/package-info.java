/** Writes a model as one SQL query. */
@NullMarked
package org.onsager.app.sql;

import org.jspecify.annotations.NullMarked;
