/** JSON documents, read strictly. */
@NullMarked
package org.onsager.scorer.json;

import org.jspecify.annotations.NullMarked;
