/** The laws as JUnit 5 tests: extend the contract of your kind of plugin and name some examples. */
@NullMarked
package org.onsager.testkit.junit;

import org.jspecify.annotations.NullMarked;
