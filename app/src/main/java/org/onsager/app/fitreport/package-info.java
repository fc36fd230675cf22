/**
 * The sections of a fit's HTML report. Each draws plain numbers, and knows nothing of how they were
 * fitted.
 */
@NullMarked
package org.onsager.app.fitreport;

import org.jspecify.annotations.NullMarked;
