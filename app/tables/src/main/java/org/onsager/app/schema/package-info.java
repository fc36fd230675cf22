/** The columns of a table, and how their cells become the columns of a matrix. */
@NullMarked
package org.onsager.app.schema;

import org.jspecify.annotations.NullMarked;
