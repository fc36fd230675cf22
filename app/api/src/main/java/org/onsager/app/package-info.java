/** The pipeline API, which starts at {@link org.onsager.app.Onsager}. */
@NullMarked
package org.onsager.app;

import org.jspecify.annotations.NullMarked;
