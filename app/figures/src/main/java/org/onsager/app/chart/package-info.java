/**
 * Figures as plain data, and one layout that draws them as SVG or PNG. Nothing here knows what the
 * numbers mean.
 */
@NullMarked
package org.onsager.app.chart;

import org.jspecify.annotations.NullMarked;
