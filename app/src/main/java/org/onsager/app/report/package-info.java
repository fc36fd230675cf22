/** Reports as one HTML file that loads nothing and runs nothing. */
@NullMarked
package org.onsager.app.report;

import org.jspecify.annotations.NullMarked;
