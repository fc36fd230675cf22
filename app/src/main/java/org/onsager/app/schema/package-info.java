/** What a model remembers of its data, so that new rows are encoded as the training rows were. */
@NullMarked
package org.onsager.app.schema;

import org.jspecify.annotations.NullMarked;
