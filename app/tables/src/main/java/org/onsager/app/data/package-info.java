/** Names a data file and says how it was saved. */
@NullMarked
package org.onsager.app.data;

import org.jspecify.annotations.NullMarked;
