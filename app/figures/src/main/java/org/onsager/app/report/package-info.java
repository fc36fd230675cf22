/** Reports as one HTML file that loads nothing and runs nothing, and the sections of a fit's. */
@NullMarked
package org.onsager.app.report;

import org.jspecify.annotations.NullMarked;
