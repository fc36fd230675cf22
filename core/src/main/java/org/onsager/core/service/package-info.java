/** Finds the services that JARs on the class or module path register. */
@NullMarked
package org.onsager.core.service;

import org.jspecify.annotations.NullMarked;
