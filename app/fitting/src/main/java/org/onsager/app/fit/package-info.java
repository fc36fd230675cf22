/**
 * The way of a fit: from an immutable request through the table and the design to one outcome. Each
 * stage takes the request and the value of the stage before it.
 */
@NullMarked
package org.onsager.app.fit;

import org.jspecify.annotations.NullMarked;
