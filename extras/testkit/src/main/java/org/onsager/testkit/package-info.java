/** Laws as plain seeded functions, which run without a test framework. */
@NullMarked
package org.onsager.testkit;

import org.jspecify.annotations.NullMarked;
