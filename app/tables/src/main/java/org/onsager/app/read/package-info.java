/**
 * Reads CSV, TSV and LIBSVM files in one pass: whole, into a {@link org.onsager.app.read.Table} to
 * fit, or row by row through {@link org.onsager.app.read.Rows} to predict.
 */
@NullMarked
package org.onsager.app.read;

import org.jspecify.annotations.NullMarked;
