/** Reads Parquet, Excel and ARFF files: see {@link org.onsager.formats.TableFormats}. */
@NullMarked
package org.onsager.formats;

import org.jspecify.annotations.NullMarked;
