/** Tests of whether rows are copies, share a group, or follow each other in time. */
@NullMarked
package org.onsager.algorithms.dependence;

import org.jspecify.annotations.NullMarked;
